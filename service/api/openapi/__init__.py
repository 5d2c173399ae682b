"""The OpenAPI spec. `make openapi` writes it to openapi.yaml."""
