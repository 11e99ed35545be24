# Want: NewClient without WithBaseURL is an error.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /invoices:
    get:
      operationId: listInvoices
      responses: {"204": {description: ok}}
