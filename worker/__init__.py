"""Queues, runs and stores tasks and plans, whatever their kind. The API uses it through `backend`."""
