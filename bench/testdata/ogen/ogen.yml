generator:
  features:
    disable_all: true
