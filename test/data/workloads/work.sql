-- Inserts, indexes, joins, sorts and updates in memory. The parameter @scale sizes it.
CREATE TABLE item(id INTEGER PRIMARY KEY, kind INTEGER, price REAL, name TEXT);
WITH RECURSIVE n(i) AS (VALUES(1) UNION ALL SELECT i + 1 FROM n WHERE i < @scale * 8000)
INSERT INTO item SELECT i, i * 7919 % 1000, i * 31 % 977 / 4.0, printf('item %x', i * 40503 % 65521)
FROM n;
CREATE INDEX item_name ON item(name);
CREATE INDEX item_kind ON item(kind, price);
SELECT kind, count(*), round(avg(price), 2) FROM item GROUP BY kind ORDER BY 3 DESC, 1 LIMIT 3;
SELECT count(*) FROM item a JOIN item b ON a.name = b.name WHERE a.kind < 500;
SELECT count(*) FROM item WHERE name LIKE '%a_b%' OR upper(name) GLOB '*F[0-3]';
SELECT max(total) FROM (SELECT sum(price) OVER (PARTITION BY kind ORDER BY id) AS total FROM item);
BEGIN;
UPDATE item SET price = price * 2, name = name || '+' WHERE id % 3 = 0;
DELETE FROM item WHERE kind % 7 = 0;
COMMIT;
SELECT count(DISTINCT name), total(price) FROM item;
PRAGMA integrity_check;
