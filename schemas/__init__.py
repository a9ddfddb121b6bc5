"""The generated JSON Schemas, installed as `modwright_schemas`."""
