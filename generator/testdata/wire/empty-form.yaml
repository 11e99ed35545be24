# Want: a method GetBalance.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /balance:
    get:
      operationId: getBalance
      requestBody: {required: false, content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {}, additionalProperties: false}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {type: object, properties: {n: {type: integer}}}}}}}
