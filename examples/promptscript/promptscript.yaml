id: shop
syntax: '1.1.0'
registry:
  path: ./registry
targets:
  - claude:
      version: full
