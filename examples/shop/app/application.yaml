# How the gate runs the shop. This is the engineer's file, and no part of the oracle.
start: python3 server.py {port} {data}/shop.sqlite3
store: sqlite:///{data}/shop.sqlite3
build: {files: [.]}
secrets: {password: SHOP_PASSWORD}
environment: {SHOP_PASSWORD: "{password}"}
sign_in:
  - open: /sign-in
  - {fill: Login, with: clerk}
  - {fill: Password, with: "{password}"}
  - press: Sign in
  - expect_field: Search
    with: ""
