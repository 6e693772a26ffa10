package pages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// operationsByTag groups the document's operations, each group in the order of its paths.
func operationsByTag(document *huma.OpenAPI) map[string][]*huma.Operation {
	groups := map[string][]*huma.Operation{}
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		item := document.Paths[path]
		for _, operation := range []*huma.Operation{item.Get, item.Post, item.Put, item.Delete} {
			if operation != nil {
				groups[operation.Tags[0]] = append(groups[operation.Tags[0]], operation)
			}
		}
	}
	return groups
}

type apiField struct{ Name, Type, Note string }

func fieldOf(name string, schema *huma.Schema, note string) apiField {
	field := apiField{name, cmp.Or(schema.Type, "any"), cmp.Or(note, schema.Description)}
	for _, value := range schema.Enum {
		field.Note += " " + value.(string)
	}
	return field
}

func parameterFields(operation *huma.Operation) (fields []apiField) {
	for _, parameter := range operation.Parameters {
		fields = append(fields, fieldOf(parameter.Name+" ("+parameter.In+")", parameter.Schema, parameter.Description))
	}
	return fields
}

func bodyFields(document *huma.OpenAPI, content map[string]*huma.MediaType) []apiField {
	if content["application/json"] == nil {
		return nil
	}
	return flatten(document.Components.Schemas, "", content["application/json"].Schema)
}

// flatten names nested fields by their path, as in config.sourceConfig.url.
func flatten(registry huma.Registry, name string, schema *huma.Schema) (fields []apiField) {
	if schema.Ref != "" {
		schema = registry.SchemaFromRef(schema.Ref)
	}
	if schema.Items != nil && schema.Items.Ref != "" {
		return flatten(registry, name+"[]", schema.Items)
	}
	if len(schema.Properties) == 0 {
		return []apiField{fieldOf(cmp.Or(name, "(the whole body)"), schema, "")}
	}
	for _, property := range slices.Sorted(maps.Keys(schema.Properties)) {
		fields = append(fields, flatten(registry, strings.TrimPrefix(name+"."+property, "."), schema.Properties[property])...)
	}
	return fields
}
