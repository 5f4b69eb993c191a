package tool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"hearth/backend/core"
)

// checked mends the slips that can mean only one thing, and refuses anything else with what was expected.
func (t *Tool) checked(arguments string) (json.RawMessage, error) {
	var value any = map[string]any{}
	if text := strings.TrimSpace(arguments); text != "" && text != "null" {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return nil, t.wrongArguments("they are not valid JSON (%v)", err)
		}
	}
	object, isObject := mend(value, t.Schema).(map[string]any)
	if !isObject {
		return nil, t.wrongArguments("they must be a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if t.Schema.Properties[name] == nil && t.Schema.AdditionalProperties != nil {
			return nil, t.wrongArguments("there is no argument %q", name)
		}
	}
	for _, name := range t.Schema.Required {
		if _, given := object[name]; !given {
			return nil, t.wrongArguments("%q is missing", name)
		}
	}
	resolved, err := t.resolved()
	if err != nil {
		return nil, err
	}
	if err := resolved.Validate(object); err != nil {
		return nil, t.wrongArguments("%s", core.OneLine(strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error()), 200))
	}
	return json.Marshal(object)
}

func (t *Tool) wrongArguments(format string, args ...any) error {
	var expected []string
	for _, name := range t.Schema.PropertyOrder {
		optional := " (optional)"
		if slices.Contains(t.Schema.Required, name) {
			optional = ""
		}
		expected = append(expected, fmt.Sprintf("%q: %s%s", name, kind(t.Schema.Properties[name]), optional))
	}
	return core.Fail(core.CodeInvalid, "%s was not run, because its arguments are wrong: %s.", t.Name, fmt.Sprintf(format, args...)).
		Try("It expects {%s}.", strings.Join(expected, ", "))
}

// kind is a schema's one type, leaving null aside.
func kind(schema *jsonschema.Schema) string {
	if schema == nil {
		return ""
	}
	types := slices.DeleteFunc(append([]string{schema.Type}, schema.Types...), func(t string) bool { return t == "" || t == "null" })
	if len(types) != 1 {
		return ""
	}
	return types[0]
}

func mend(value any, schema *jsonschema.Schema) any {
	wanted := kind(schema)
	if text, isText := value.(string); isText && wanted != "" && wanted != "string" {
		value = unquote(text, wanted)
	}
	switch typed := value.(type) {
	case map[string]any:
		if wanted == "object" {
			mendFields(typed, schema)
			return typed
		}
	case []any:
		if wanted == "array" {
			for i, item := range typed {
				typed[i] = mend(item, schema.Items)
			}
		}
		return typed
	case float64:
		// Beyond this, a number has lost digits on its way through float64.
		if wanted == "string" && typed == float64(int64(typed)) && max(typed, -typed) < 1<<53 {
			return fmt.Sprint(int64(typed))
		}
	case nil:
		return nil
	}
	if wanted == "array" {
		return []any{mend(value, schema.Items)}
	}
	return value
}

func mendFields(object map[string]any, schema *jsonschema.Schema) {
	for name, field := range object {
		property := schema.Properties[name]
		if field == nil && property != nil && !slices.Contains(schema.Required, name) {
			delete(object, name)
		} else {
			object[name] = mend(field, property)
		}
	}
}

// unquote reads a string that holds the JSON of the wanted type: "3", "True", "[1, 2]".
func unquote(text, wanted string) any {
	data := bytes.TrimSpace([]byte(text))
	if wanted == "boolean" {
		data = bytes.ToLower(data)
	}
	var parsed any
	if json.Unmarshal(data, &parsed) != nil {
		return text
	}
	if _, isList := parsed.([]any); parsed == nil || (wanted == "array" && !isList) {
		return text
	}
	return parsed
}
