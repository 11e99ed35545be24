module github.com/respgen/respgen/bench/fantasy

go 1.27.3

require github.com/respgen/respgen v0.0.0

require (
	charm.land/fantasy v0.48.0 // indirect
	github.com/charmbracelet/x/exp/slice v0.1.0 // indirect
	github.com/go-viper/mapstructure/v2 v2.5.0 // indirect
	github.com/goccy/go-yaml v1.19.2 // indirect
	github.com/kaptinlin/jsonpointer v0.4.28 // indirect
	github.com/kaptinlin/jsonschema v0.9.10 // indirect
	github.com/yosida95/uritemplate/v3 v3.0.2 // indirect
	golang.org/x/net v0.62.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/respgen/respgen => ../../
