-- Sample data: a made-up shop. `npm start` builds shop.db from this file.
CREATE TABLE products (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  price_cents INTEGER NOT NULL
);
CREATE TABLE sales (
  id INTEGER PRIMARY KEY,
  product_id INTEGER NOT NULL REFERENCES products,
  sold_on TEXT NOT NULL,
  quantity INTEGER NOT NULL
);
CREATE INDEX sales_by_product ON sales (product_id);

INSERT INTO products VALUES (1, 'Kettle', 3900), (2, 'Teapot', 2450), (3, 'Mug', 800), (4, 'Tray', 1500);
INSERT INTO sales (product_id, sold_on, quantity) VALUES
  (1, '2026-01-05', 1), (3, '2026-01-05', 4), (2, '2026-01-06', 2), (3, '2026-01-08', 6),
  (1, '2026-01-12', 2), (4, '2026-01-13', 1), (3, '2026-01-15', 2), (2, '2026-01-19', 1);
