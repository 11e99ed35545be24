# The hand-written files of the base package that call generated methods, with
# the operations behind those. A file is left out if one of them is.

openai_input_items.go: ["GET /responses/{response_id}/input_items"]
