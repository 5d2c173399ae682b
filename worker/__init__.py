"""The queue: it runs tasks and plans of any kind, and names none. `backend` is the way in."""
