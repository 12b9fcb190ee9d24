"""How cells look. A cell's style is one or more of these names, the later laid over the earlier."""

OWN, RENT, API = "#1F5FA8", "#B8540A", "#1B7A5A"
COLOURS = {"buy": OWN, "rent": RENT, "api": API}
INK, MUTED, RULE, PALE = "#1F2933", "#5F6B7A", "#D0D7DE", "#F1F4F8"
FONT: dict[str, object] = {"font_name": "Arial", "font_size": 10, "font_color": INK, "valign": "vcenter"}


def _number(pattern: str) -> dict[str, object]:
    return {"num_format": pattern, "align": "right"}


def styles(symbol: str) -> dict[str, dict[str, object]]:
    """`symbol` stands before an amount of the answer's currency."""
    return {
        "money": _number("#,##0.00"),
        "flow": _number('#,##0.00;-#,##0.00;"–"'),
        "round": _number('#,##0;-#,##0;"–"'),
        "amount": _number(f'"{symbol}"#,##0.00;-"{symbol}"#,##0.00'),
        "price": _number("#,##0.0000"),
        "unit_price": _number(f'[>=10]"{symbol}"#,##0.00;[<0]-"{symbol}"#,##0.00;"{symbol}"0.00##'),
        "share": _number("0.00%"),
        "factor": _number("0.0000"),
        "number": _number("#,##0.00"),
        "whole": _number("#,##0"),
        "daily": _number('#,##0" a day"'),
        "plain": {"align": "right"},
        "date": {"num_format": "yyyy-mm-dd", "align": "center"},
        # The prefix keeps text that starts with = from turning into a formula when its cell is edited.
        "text": {"quote_prefix": True},
        "title": {"font_size": 18, "bold": True},
        "note": {"font_color": MUTED, "font_size": 9},
        "section": {"bold": True, "font_size": 11, "bottom": 2, "bottom_color": INK},
        "heading": {"bold": True, "bg_color": PALE, "bottom": 1, "bottom_color": MUTED},
        "row": {"bottom": 1, "bottom_color": RULE},
        "total": {"bold": True, "top": 1, "top_color": INK, "bg_color": PALE},
        "input": {"font_color": "#0000FF", "bg_color": "#FFF9E5", "border": 1, "border_color": RULE},
        **{side: {"font_color": colour, "bottom_color": colour} for side, colour in COLOURS.items()},
        "band": {"bg_color": INK, "font_color": "#FFFFFF", "font_size": 12, "text_wrap": True},
        "verdict": {"font_size": 26, "bold": True, "align": "center"},
        "chosen": {"bg_color": "#E8F0FA"},
        "small": {"font_size": 9},
        "wrap": {"text_wrap": True},
        "center": {"align": "center"},
        "indent": {"align": "left", "indent": 1},
    }


# Conditional formats.
BANDS: dict[str, dict[str, object]] = {
    side: {"bg_color": colour, "font_color": "#FFFFFF"} for side, colour in COLOURS.items()
}
INVALID = {"bg_color": "#B42318", "font_color": "#FFFFFF", "bold": True}
BEST = {"bg_color": "#D5F0DF"}
CHANGED = {"bg_color": "#FDE7B0"}
UNUSED = {"font_color": "#C3CAD3"}
