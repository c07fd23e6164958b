"""Text that tries to become something else wherever it lands."""

MARK = "<zq>"
_MARKUP = f"\" zq=' zq=>{MARK}"
_SYNTAX = "zq{##}!{0}%s${zq}`&zq=1#?"  # Of templates, formats and addresses.
_CONTROLS = "\r\nZq: 1\x1b[7m\x07\x9b\u202e\u2028"


def name(label):
    """For an id or a file's name, which is one line that starts with a letter."""
    return f"{label};=zq+1{_MARKUP}{_SYNTAX}"


def line(label):
    """For a field that takes only what can be printed."""
    return f"=zq+1;@zq{_MARKUP}{_SYNTAX}]]>-->\\ {label}"


def text(label):
    return f"{line(label)}{_CONTROLS}-zq"


MARKDOWN = f"""# {line("title")}

[a link](javascript:zq) ![a picture](https://zq.invalid/) <a href="javascript:zq">a tag</a> <script>zq</script>

## {line("heading")}

1. {line("item")}

| {line("column")} | b |
|---|---|
| {line("cell")} | c |

```{MARK}
{MARK}
```

{text("paragraph")}
"""
