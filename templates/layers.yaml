# The subpackages that -with adds to the output, each in the folder of its name.
#
#   source:     the folder of this module that is copied, with its subfolders
#   layers:     the other layers that it imports, which come with it
#   schemas:    the document's schemas that its code names
#   operations: the operations that it calls or serves, whose methods never take parameters
#   routes:     whether routes.go is generated for it

session:
  source: session
  schemas: [CreateResponseBody, ResponseResource, CompactResponseMethodPublicBody, CompactResource]
  operations: [POST /responses, POST /responses/compact]

ws:
  source: templates/ws
  schemas: [CreateResponseBody, ResponseResource, CompactResponseMethodPublicBody, CompactResource, WebSocketResponseCreateEvent, WebSocketErrorEvent]
  operations: [POST /responses, POST /responses/compact]

server:
  source: templates/server
  schemas: [CreateResponseBody, ResponseResource, CompactResponseMethodPublicBody, CompactResource]
  operations: [POST /responses, POST /responses/compact]
  routes: true

mcp:
  source: session/mcp
  layers: [session]

otel:
  source: session/otel
  layers: [session]
