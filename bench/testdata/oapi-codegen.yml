package: api
generate: {models: true, client: true}
output-options: {response-type-suffix: Reply}
