"""Commands that drop no option, and suggest only what was misspelt.

Left to itself, typer keeps the last of two values, takes an option for the value of the one
before it, and offers any similar option, such as --certify for --no-certify.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from hatmodels.errors import InputError, did_you_mean, quoted
from hatsolver.cli.outputs import check_outputs


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _own_hints(ctx):
            typed = _all_values(ctx, args)
        names = _option_names(ctx)
        for option, values in typed.items():
            name = max(option.opts, key=lambda name: name in args)
            if swallowed := [value for value in values if value in names]:
                raise InputError(f"{name} needs a value, but {swallowed[0]} follows it")
            first, *others = dict.fromkeys(values)
            if others and not option.multiple:
                raise InputError(
                    f"{name} is given twice, as {quoted(first)} and as {quoted(others[0])}; "
                    "they cannot be combined, so give one"
                )
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        check_outputs(ctx.params)
        return super().invoke(ctx)


class StrictGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _own_hints(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            hint = did_you_mean(args[0], self.commands, "commands")
            ctx.fail(f"No such command {quoted(args[0])}{hint}")
        return super().resolve_command(ctx, args)


def _options(ctx: Any) -> list[TyperOption]:
    return [each for each in ctx.command.params if isinstance(each, TyperOption)]


def _option_names(ctx: Any) -> list[str]:
    names = [name for option in _options(ctx) for name in (*option.opts, *option.secondary_opts)]
    return [*names, *ctx.help_option_names]


def _all_values(ctx: Any, args: list[str]) -> dict[TyperOption, list[str]]:
    """What each option was given, from typer's parser with every option made repeatable."""
    repeatable = {option: option.multiple for option in _options(ctx) if not option.is_flag}
    for option in repeatable:
        option.multiple = True
    parser = ctx.command.make_parser(ctx)
    for option, multiple in repeatable.items():
        option.multiple = multiple
    values = parser.parse_args(list(args))[0]
    return {option: values[option.name] for option in repeatable if option.name in values}


@contextmanager
def _own_hints(ctx: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Known by its fields, since the class is click's in some versions of typer, and private
        # in others.
        if not hasattr(error, "possibilities"):
            raise
        typed = vars(error)["option_name"]
        hint = did_you_mean(typed, _option_names(ctx), "options")
        ctx.fail(f"No such option: {quoted(typed)}{hint}")
