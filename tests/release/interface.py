"""What a program can lean on, as plain data, read from whichever balance is imported."""

import inspect
import typing

import typer
from pydantic import BaseModel

import balance
from balance._cli.main import app


def arguments(function):
    """By name: its kind, its default if it has one, and its place if it may be given by position."""
    described = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        described[parameter.name] = {"kind": parameter.kind.name.lower()}
        if parameter.kind is not parameter.KEYWORD_ONLY:
            described[parameter.name]["place"] = place
        if parameter.default is not parameter.empty:
            described[parameter.name]["default"] = repr(parameter.default)
    return described


def functions():
    public = {name: getattr(balance, name) for name in balance.__all__}
    return {name: arguments(member) for name, member in sorted(public.items()) if inspect.isfunction(member)}


def errors():
    public = {name: getattr(balance, name) for name in balance.__all__ if name.endswith("Error")}
    return {name: [base.__name__ for base in error.__mro__[1:-2]] for name, error in public.items()}


def members(value):
    return [name for name in dir(value) if not name.startswith("_")]


def attribute_paths(model, prefix=""):
    """Such as church.site.row, with * for an entry of a table or a list."""
    for name, field in model.model_fields.items():
        yield prefix + name
        for inner, is_entry in _models_in(field.annotation):
            yield from attribute_paths(inner, prefix + name + (".*." if is_entry else "."))


def _models_in(annotation, is_entry=False):
    if inspect.isclass(annotation) and not typing.get_args(annotation) and issubclass(annotation, BaseModel):
        yield annotation, is_entry
    for inner in typing.get_args(annotation):
        yield from _models_in(inner, is_entry or typing.get_origin(annotation) in (dict, list))


def commands():
    """By command: its arguments by place, and its flags by name."""
    main = typer.main.get_command(app)
    return {name: _parameters(command) for name, command in {"": main, **main.commands}.items()}


def _parameters(command):
    described = {}
    for place, parameter in enumerate(command.params):
        is_option = parameter.param_type_name == "option"
        about = {
            "required": parameter.required,
            "takes_value": not getattr(parameter, "is_flag", False),
            "repeats": bool(parameter.multiple or parameter.nargs == -1),
        }
        for name in parameter.opts + parameter.secondary_opts if is_option else [f"argument {place + 1}"]:
            described[name] = about
    return described


def field_paths(data, prefix=""):
    """Every field of a JSON value with its type, such as `points.*.set: object`. A null has no known type."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else (("*", entry) for entry in data):
            if key != "*":
                yield prefix + key
            if inner is not None:
                yield f"{prefix}{key}: {_JSON_TYPES[type(inner)]}"
            yield from field_paths(inner, f"{prefix}{key}.")


_JSON_TYPES = {dict: "object", list: "array", str: "text", bool: "boolean", int: "number", float: "number"}
