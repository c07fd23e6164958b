-- The gold data: fictional, written by a model from spec.md, and never produced by the shop.
-- Its ids are its own. The shop is free to use others.

CREATE TABLE staff (id INTEGER PRIMARY KEY, login TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, price_pence INTEGER NOT NULL);
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL UNIQUE, phone TEXT);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, reference TEXT NOT NULL UNIQUE,
    buyer_id INTEGER NOT NULL REFERENCES customer (id), recipient_id INTEGER NOT NULL REFERENCES customer (id),
    delivery TEXT NOT NULL DEFAULT 'standard', gift_wrap INTEGER NOT NULL DEFAULT 0, note TEXT,
    total_pence INTEGER NOT NULL
);
CREATE TABLE order_line (
    id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders (id),
    product_id INTEGER NOT NULL REFERENCES product (id), quantity INTEGER NOT NULL, price_pence INTEGER NOT NULL
);
CREATE TABLE audit (
    id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders (id), action TEXT NOT NULL,
    staff_id INTEGER NOT NULL REFERENCES staff (id), at TEXT
);
CREATE TABLE notification (
    id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders (id),
    customer_id INTEGER NOT NULL REFERENCES customer (id), status TEXT NOT NULL
);

INSERT INTO staff VALUES
    (1, 'manager', 'The manager'),
    (2, 'clerk', 'The clerk');

INSERT INTO product VALUES
    (1, 'Cloud kite', 1450),
    (2, 'Moon lantern', 2275),
    (3, 'Paper boat', 320),
    (4, 'Star map', 899),
    (5, 'Tin whistle', 560),
    (6, 'Wind chime', 1825);

INSERT INTO customer VALUES
    (101, 'Badger of the Hollow', 'badger@example.org', '01632 960001'),
    (102, 'Heron & Daughters', 'heron@example.org', NULL),
    (103, 'Otter O''Brook', 'otter@example.org', '01632 960003'),
    (104, 'Señora Lechuza', 'lechuza@example.org', '+44 1632 960004'),
    (105, 'Mole <the younger>', 'mole@example.org', NULL),
    (106, 'Hare', 'hare.north@example.org', '01632 960006'),
    (107, 'Hare', 'hare.south@example.org', '01632 960007'),
    (108, 'Wren 小鳥', 'wren@example.org', NULL);

INSERT INTO orders VALUES
    (201, 'WEB-1001', 101, 103, 'express', 1, 'Leave it by the third root.', 8847),
    (202, 'WEB-1002', 103, 103, 'standard', 0, NULL, 2240),
    (203, 'WEB-1003', 101, 103, 'collect', 0, 'Ask for "the tall one" & wait.', 8000),
    (204, 'WEB-1004', 102, 104, 'standard', 1, '¡Feliz cumpleaños!', 1798),
    (205, 'WEB-1005', 104, 102, 'express', 0, NULL, 4960),
    (206, 'WEB-1006', 105, 108, 'standard', 1, 'Two knocks.
Then one more.', 8650),
    (207, 'WEB-1007', 106, 107, 'express', 0, 'For the other Hare.', 2900),
    (208, 'WEB-1008', 107, 106, 'collect', 1, NULL, 7949),
    (209, 'WEB-1009', 108, 108, 'express', 0, '100% dry, please', 9600),
    (210, 'WEB-1010', 108, 101, 'standard', 0, NULL, 2275),
    (211, 'WEB-1011', 102, 105, 'collect', 1, '<b>Fragile</b>', 11795),
    (212, 'WEB-1012', 104, 104, 'standard', 0, 'After dusk only.', 9590),
    (213, 'WEB-1013', 105, 103, 'express', 1, NULL, 9340),
    (214, 'WEB-1014', 106, 102, 'standard', 0, 'No hurry.', 5475),
    (215, 'WEB-1015', 103, 108, 'collect', 0, NULL, 16292),
    (216, 'WEB-1016', 107, 104, 'express', 1, 'Wrap each one.', 12580);

INSERT INTO order_line VALUES
    (301, 201, 2, 2, 2275),
    (302, 201, 3, 5, 320),
    (303, 201, 4, 3, 899),
    (304, 202, 5, 4, 560),
    (305, 203, 1, 3, 1450),
    (306, 203, 6, 2, 1825),
    (307, 204, 4, 2, 899),
    (308, 205, 3, 12, 320),
    (309, 205, 5, 2, 560),
    (310, 206, 6, 1, 1825),
    (311, 206, 2, 3, 2275),
    (312, 207, 1, 2, 1450),
    (313, 208, 4, 1, 899),
    (314, 208, 3, 7, 320),
    (315, 208, 1, 1, 1450),
    (316, 208, 5, 6, 560),
    (317, 209, 3, 30, 320),
    (318, 210, 2, 1, 2275),
    (319, 211, 6, 4, 1825),
    (320, 211, 4, 5, 899),
    (321, 212, 5, 9, 560),
    (322, 212, 2, 2, 2275),
    (323, 213, 1, 6, 1450),
    (324, 213, 3, 2, 320),
    (325, 214, 6, 3, 1825),
    (326, 215, 4, 8, 899),
    (327, 215, 2, 4, 2275),
    (328, 216, 5, 3, 560),
    (329, 216, 6, 2, 1825),
    (330, 216, 1, 5, 1450);

INSERT INTO audit VALUES
    (401, 201, 'placed', 2, NULL),
    (402, 201, 'changed', 2, NULL),
    (403, 202, 'placed', 2, NULL),
    (404, 202, 'changed', 2, NULL),
    (405, 203, 'placed', 2, NULL),
    (406, 203, 'changed', 2, NULL),
    (407, 204, 'placed', 2, NULL),
    (408, 204, 'changed', 2, NULL),
    (409, 205, 'placed', 2, NULL),
    (410, 205, 'changed', 2, NULL),
    (411, 206, 'placed', 2, NULL),
    (412, 206, 'changed', 2, NULL),
    (413, 207, 'placed', 2, NULL),
    (414, 207, 'changed', 2, NULL),
    (415, 208, 'placed', 2, NULL),
    (416, 208, 'changed', 2, NULL),
    (417, 209, 'placed', 2, NULL),
    (418, 209, 'changed', 2, NULL),
    (419, 210, 'placed', 2, NULL),
    (420, 210, 'changed', 2, NULL),
    (421, 211, 'placed', 2, NULL),
    (422, 211, 'changed', 2, NULL),
    (423, 212, 'placed', 2, NULL),
    (424, 212, 'changed', 2, NULL),
    (425, 213, 'placed', 2, NULL),
    (426, 213, 'changed', 2, NULL),
    (427, 214, 'placed', 2, NULL),
    (428, 214, 'changed', 2, NULL),
    (429, 215, 'placed', 2, NULL),
    (430, 215, 'changed', 2, NULL),
    (431, 216, 'placed', 2, NULL),
    (432, 216, 'changed', 2, NULL);

INSERT INTO notification VALUES
    (501, 201, 101, 'queued'),
    (502, 202, 103, 'queued'),
    (503, 203, 101, 'queued'),
    (504, 204, 102, 'queued'),
    (505, 205, 104, 'queued'),
    (506, 206, 105, 'queued'),
    (507, 207, 106, 'queued'),
    (508, 208, 107, 'queued'),
    (509, 209, 108, 'queued'),
    (510, 210, 108, 'queued'),
    (511, 211, 102, 'queued'),
    (512, 212, 104, 'queued'),
    (513, 213, 105, 'queued'),
    (514, 214, 106, 'queued'),
    (515, 215, 103, 'queued'),
    (516, 216, 107, 'queued');
