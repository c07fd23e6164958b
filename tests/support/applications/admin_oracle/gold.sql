CREATE TABLE catalogue_artist (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE catalogue_album (
    id INTEGER PRIMARY KEY, title TEXT, artist_id INTEGER REFERENCES catalogue_artist, medium TEXT, released DATE,
    price NUMERIC(6, 2), live BOOLEAN, notes TEXT
);
CREATE TABLE catalogue_track (id INTEGER PRIMARY KEY, album_id INTEGER REFERENCES catalogue_album, song TEXT, seconds INTEGER);
INSERT INTO catalogue_artist VALUES (11, 'The Newts'), (12, 'Stoat & Weasel'), (13, 'Écureuil');
INSERT INTO catalogue_album VALUES
    (21, 'Pond', 11, 'cd', '2020-02-29', 9.99, 0, ''),
    (22, 'Hedge "Row"', 12, 'lp', '2021-03-04', 21.50, 1, 'Taped in one night.'),
    (23, 'Acorns', 13, 'lp', '2019-12-31', 18, 0, 'A reissue.'),
    (24, 'Ditch', 11, 'cd', '2022-07-01', 7.25, 1, ''),
    (25, 'Burrow', 12, 'cd', '2023-01-15', 11, 0, 'With a booklet.');
INSERT INTO catalogue_track VALUES
    (1, 21, 'Lily', 200), (2, 22, 'Thorn', 181), (3, 22, 'Sloe', 242), (4, 23, 'Oak', 303), (5, 23, 'Cup', 94),
    (6, 23, 'Cache', 125), (7, 24, 'Mud', 166), (8, 25, 'Down', 77), (9, 25, 'Left', 88), (10, 25, 'Right', 99),
    (11, 25, 'Up', 110);
