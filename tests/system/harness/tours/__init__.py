"""A module for each feature, whose `tour(call, world)` calls its routes. See route_tour.py."""

import importlib
import pkgutil


def call_feature_routes(call, world):
    """Gives the paths that were read."""
    read = set()

    def noting(api, verb, path, *arguments, **options):
        if verb == "GET":
            read.add(path)
        return call(api, verb, path, *arguments, **options)

    noting.parameters = call.parameters
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").tour(noting, world)
    return read
