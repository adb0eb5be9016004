## 2.1.0

- Something in 2.1.0.

## 2.0.0

- Something in 2.0.0.
