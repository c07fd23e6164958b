"""The shop's pages."""

from html import escape

from store import DELIVERIES


def page(title, body):
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>body {{ font: 1rem/1.6 sans-serif; max-width: 40rem; margin: 2rem auto }} nav a {{ margin-right: 1rem }}</style>
<nav><a href="/orders">Orders</a><a href="/orders/new">New order</a><a href="/customers/new">New customer</a></nav>
<main><h1>{escape(title)}</h1>{body}</main></html>"""


def _form(action, token, fields, button):
    hidden = f'<input type="hidden" name="csrf" value="{token}">'
    return f'<form method="post" action="{action}">{hidden}{fields}<p><button>{button}</button></p></form>'


def _input(label, name, value="", more="required"):
    return f'<p><label>{label} <input name="{name}" value="{escape(str(value))}" {more}></label></p>'


def _select(label, name, options, chosen=None):
    listed = "".join(
        f'<option value="{value}"{" selected" * (value == chosen)}>{escape(text)}</option>' for value, text in options
    )
    return f'<p><label>{label} <select name="{name}" required><option value=""></option>{listed}</select></label></p>'


def sign_in(token):
    fields = _input("Login", "login") + _input("Password", "password", more='type="password" required')
    return page("Sign in", _form("/sign-in", token, fields, "Sign in"))


def new_customer(token, added):
    fields = _input("Name", "name") + _input("Email", "email") + _input("Phone", "phone", more="")
    notice = f'<p role="status">Added {escape(added)}.</p>' if added else ""
    return page("New customer", notice + _form("/customers", token, fields, "Add customer"))


def orders(db, search):
    rows = db.execute("SELECT id, reference FROM orders WHERE instr(reference, ?) ORDER BY id DESC LIMIT 50", (search,))
    links = "".join(f'<li><a href="/orders/{row["id"]}/edit">{escape(row["reference"])}</a></li>' for row in rows)
    return page("Orders", f"<form>{_input('Search', 'search', search, more='')}</form><ul>{links}</ul>")


def receipt(order):
    pounds, pence = divmod(order["total_pence"], 100)
    return page(f"Order {order['reference']} is saved", f"<p>Total: £{pounds}.{pence:02}</p>")


def new_order(db, token):
    customers = db.execute("SELECT id, name || ' (' || email || ')' FROM customer ORDER BY name").fetchall()
    fields = _input("Reference", "reference") + _select("Buyer", "buyer", customers)
    fields += _select("Recipient", "recipient", customers)
    fields += _details(db, {"delivery": "standard", "gift_wrap": 0, "note": ""}, [(None, 1)])
    return page("New order", _form("/orders", token, fields, "Place order"))


def edit_order(db, token, order):
    lines = db.execute("SELECT product_id, quantity FROM order_line WHERE order_id = ?", (order["id"],)).fetchall()
    form = _form(f"/orders/{order['id']}", token, _details(db, order, lines), "Save")
    return page(f"Order {order['reference']}", form)


def _details(db, order, lines):
    products = db.execute("SELECT id, name FROM product ORDER BY name").fetchall()
    rows = "".join(
        f"<li>{_select('Product', f'product-{number}', products, product)}"
        f"{_input('Quantity', f'quantity-{number}', quantity, 'type=number min=1 required')}</li>"
        for number, (product, quantity) in enumerate(lines, 1)
    )
    deliveries = "".join(
        f'<label><input type="radio" name="delivery" value="{code}"{" checked" * (code == order["delivery"])}> '
        f"{label}</label> "
        for code, label in DELIVERIES.items()
    )
    return f"""<ol id="lines">{rows}</ol><button type="button" id="add-line">Add a line</button>
<fieldset><legend>Delivery</legend>{deliveries}</fieldset>
<p><label><input type="checkbox" name="gift_wrap"{" checked" * order["gift_wrap"]}> Gift wrap</label></p>
<p><label for="note">Note</label> <textarea id="note" name="note">{escape(order["note"] or "")}</textarea></p>
<script src="/order.js"></script>"""
