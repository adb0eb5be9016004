releases:
  0.3.0:
    - A hinge.
  0.2.0:
    - A hinge.
  0.1.0:
    - A hinge.
