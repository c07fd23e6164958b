-- The shop's tables, and what they hold before it opens.
CREATE TABLE staff (id INTEGER PRIMARY KEY, login TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, price_pence INTEGER NOT NULL);
CREATE TABLE customer (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL UNIQUE,
    phone TEXT
);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    reference TEXT NOT NULL UNIQUE,
    buyer_id INTEGER NOT NULL REFERENCES customer (id),
    recipient_id INTEGER NOT NULL REFERENCES customer (id),
    delivery TEXT NOT NULL DEFAULT 'standard',
    gift_wrap INTEGER NOT NULL DEFAULT 0,
    note TEXT,
    total_pence INTEGER NOT NULL
);
CREATE TABLE order_line (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    product_id INTEGER NOT NULL REFERENCES product (id),
    quantity INTEGER NOT NULL,
    price_pence INTEGER NOT NULL
);
CREATE INDEX lines_of_an_order ON order_line (order_id);
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    action TEXT NOT NULL,
    staff_id INTEGER NOT NULL REFERENCES staff (id),
    at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE notification (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    customer_id INTEGER NOT NULL REFERENCES customer (id),
    status TEXT NOT NULL
);

INSERT INTO staff VALUES (1, 'manager', 'The manager'), (2, 'clerk', 'The clerk');
INSERT INTO product VALUES
    (1, 'Cloud kite', 1450), (2, 'Moon lantern', 2275), (3, 'Paper boat', 320),
    (4, 'Star map', 899), (5, 'Tin whistle', 560), (6, 'Wind chime', 1825);
