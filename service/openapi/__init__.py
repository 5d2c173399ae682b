"""The OpenAPI spec. `python -m service.openapi` writes it to openapi.yaml."""
