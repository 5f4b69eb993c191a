// Package desktop is the window and the tray icon. It is the only importer of Wails.
//
// The files that open the window are left out of a `bindings` build, which must compile without cgo.
package desktop

import (
	"reflect"

	"hearth/backend/service"
)

// Bound lists what the page may call: the shell, and every service of h. With no h the services are zero values,
// which is enough to describe them.
func Bound(h *service.Hearth, shell *Shell) []any {
	if h == nil {
		h = &service.Hearth{}
	}
	bound := []any{shell}
	for field, value := range reflect.ValueOf(h).Elem().Fields() {
		if !field.IsExported() || field.Type.Kind() != reflect.Pointer || field.Type == reflect.TypeFor[*service.Feed]() {
			continue
		}
		if value.IsNil() {
			value = reflect.New(field.Type.Elem())
		}
		bound = append(bound, value.Interface())
	}
	return bound
}
