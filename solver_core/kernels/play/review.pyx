from solver_core.kernels.play.consultation import Consultation as Review  # no-cython-lint
