package database

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// JSONColumn reads and writes a value as a TEXT column that holds JSON.
type JSONColumn struct{ pointer any }

// JSON serves as a query's argument or as a destination for Scan.
func JSON(pointer any) JSONColumn { return JSONColumn{pointer} }

// Value implements driver.Valuer.
func (c JSONColumn) Value() (driver.Value, error) {
	data, err := json.Marshal(c.pointer)
	return string(data), err
}

// Scan implements sql.Scanner.
func (c JSONColumn) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds a %T", column)
	}
	return json.Unmarshal([]byte(text), c.pointer)
}
