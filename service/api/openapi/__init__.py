"""The OpenAPI spec. `python -m service.api.openapi` writes it to openapi.yaml."""
