# The hand-written files that need an operation's methods or types, by their path in
# the output. A file is left out if one of its operations is.

openai_input_items.go: ["GET /responses/{response_id}/input_items"]
server/input_tokens.go: ["POST /responses/input_tokens"]
