# Run it with: sheaf run examples/orders.yaml
inputs:
  - files: orders/orders_2025-0[12].csv
  - files: orders/orders_2025-03.csv
    delimiter: ;
to: orders.duckdb
table: orders
key: order_id
type:
  amount: decimal(12,2)
