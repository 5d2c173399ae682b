"""Open a share code, or write a layout in another format."""

from noguess.operations.verify import LayoutParameters, VerifyTask
from noguess.schemas import layouts
from noguess.schemas.inputs import warnings_field
from noguess.schemas.parameters import Parameters, Wait
from noguess.schemas.replies import Drawing
from noguess.schemas.topologies import topology_parameters


class ConvertParameters(LayoutParameters):
    format = layouts.layout_format()
    wait = Wait()


class LayoutReply(layouts.MinesReply):
    warnings = warnings_field()


class CodeParameters(Parameters):
    topology, wrap, geometry = topology_parameters()
    format = layouts.layout_format()
    wait = Wait()


def convert(task: VerifyTask, reply_format: str) -> Drawing:
    """Writes the task's layout as a file. Only the JSON form needs the task to be run: see `AS_BOARD`."""
    drawing = layouts.draw_layout(task.request.layout, task.request.first_click, reply_format)
    return drawing._replace(warnings=task.warnings)
