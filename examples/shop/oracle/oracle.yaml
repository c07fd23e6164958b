format: 1
kind: state
slug: shop
title: What the shop stores
origin: {kind: model, name: written for this example}
sources: {spec: spec.md}

records:
  - id: gold
    kind: gold
    file: gold.sql
    basis: local
    because: Fictional customers and orders, worked out from the specification and not by the shop.

  - id: staff
    kind: table
    table: staff
    baseline: true
    because: Staff are there before any order.
    cites: &set-up [{source: spec, quote: "The staff and the products are set up before the shop opens"}]

  - id: products
    kind: table
    table: product
    baseline: true
    columns: {key: [name], id: id, exact: [name, price_pence]}
    because: Products are there before any order.
    cites: *set-up

  - id: customers
    kind: table
    table: customer
    columns: {key: [email], id: id, exact: [name, email, phone]}
    because: All that a customer gives is kept, and they are known by their email address.
    cites:
      - {source: spec, quote: "A customer has a name and an email address, and may give a phone number."}
      - {source: spec, quote: No two customers share an email address.}

  - id: orders
    kind: table
    table: orders
    columns:
      key: [reference]
      id: id
      exact: [reference, delivery, gift_wrap, note]
      refers: {buyer_id: customer, recipient_id: customer}
      rules:
        total_pence: total_pence == sum(line.price_pence * line.quantity for line in order_line)
    because: The buyer and the recipient are easily confused, and the total follows from the lines.
    cites:
      - {source: spec, quote: "An order has a buyer, who pays, and a recipient, who gets the parcel"}
      - {source: spec, quote: The total is the sum of each line's price times its quantity}

  - id: lines
    kind: table
    table: order_line
    columns:
      key: [order_id, product_id]
      id: id
      refers: {order_id: orders, product_id: product}
      exact: [quantity, price_pence]
    because: A product appears once in an order.
    cites: [{source: spec, quote: "An order has one or more lines, each with a different product and a quantity."}]

  - id: audit
    kind: table
    table: audit
    columns: {key: [order_id, action], id: id, refers: {order_id: orders, staff_id: staff}, exact: [action]}
    because: Each scenario places its order once and saves it again once.
    cites: &audit [{source: spec, quote: is noted with the member of staff who did it and the time}]

  - id: audit-time
    kind: exclusion
    table: audit
    column: at
    because: It is the time of the run.
    covered_by: The database fills it in, and refuses a blank.
    cites: *audit

  - id: notifications
    kind: table
    table: notification
    columns: {key: [order_id], id: id, refers: {order_id: orders, customer_id: customer}, exact: [status]}
    because: There is one for each order, and it is for the buyer.
    cites: [{source: spec, quote: Placing an order queues one notification for the buyer.}]

  - id: email
    kind: side_effect
    name: Email to the buyer
    table: notification
    because: The shop only queues it.
    cites: [{source: spec, quote: A separate service sends it by email.}]

  - id: add-customer
    kind: scenario
    because: Everything that a customer gives must be kept.
    cites: [{source: spec, quote: "A customer has a name and an email address, and may give a phone number."}]
    declares:
      each: customer
      enters: {name: name, email: email, phone: phone}
      variations:
        - phone: blank or not
      steps:
        - name: create
          do:
            - open: /customers/new
            - {fill: Name, with: "{name}"}
            - {fill: Email, with: "{email}"}
            - {fill: Phone, with: "{phone}"}
            - press: Add customer
            - expect: Added {name}.
          stores: [customer]

  - id: place-order
    kind: scenario
    because: An order must be stored as it was entered, and survive being saved again.
    cites:
      - source: spec
        quote: Reopening an order and saving it again changes nothing that the clerk did not change.
    declares:
      each: orders
      enters:
        reference: reference
        buyer: buyer_id.name
        buyer_email: buyer_id.email
        recipient: recipient_id.name
        recipient_email: recipient_id.email
        delivery: {from: delivery, labels: {standard: Standard post, express: Express, collect: Collect in person}}
        gift_wrap: gift_wrap
        note: note
      shows:
        total: {from: total_pence, divided_by: 100, places: 2}
      lists:
        lines: {rows: order_line, enters: {product: product_id.name, quantity: quantity}}
      variations:
        - delivery: each value
        - gift_wrap: each value
        - note: blank or not
        - lines: one or several
        - recipient_email: same as buyer_email
      steps:
        - name: create
          do:
            - open: /orders/new
            - {fill: Reference, with: "{reference}"}
            - {choose: Buyer, with: "{buyer} ({buyer_email})"}
            - {choose: Recipient, with: "{recipient} ({recipient_email})"}
            - for_each: lines
              do:
                - {choose: Product, with: "{product}"}
                - {fill: Quantity, with: "{quantity}"}
              between:
                - press: Add a line
            - {choose: Delivery, with: "{delivery}"}
            - {tick: Gift wrap, with: "{gift_wrap}"}
            - {fill: Note, with: "{note}"}
            - press: Place order
            - expect: Order {reference} is saved
            - expect: "Total: £{total}"
          stores: [orders, order_line, notification, {table: audit, where: {action: placed}}]
        - name: reopen
          do:
            - open: /orders?search={reference}
            - follow: "{reference}"
            - {expect_field: Delivery, with: "{delivery}"}
            - {expect_field: Note, with: "{note}"}
        - name: save again
          do:
            - press: Save
            - expect: Order {reference} is saved
          stores: [{table: audit, where: {action: changed}}]
