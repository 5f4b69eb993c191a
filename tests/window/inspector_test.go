//go:build full && linux

package window

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// inspector runs scripts in the page, through WebKit's remote inspector.
type inspector struct {
	socket *websocket.Conn
	target string
	lastID int
}

type inspectorMessage struct {
	Method string
	Params struct {
		Message     string
		NewTargetID string
		TargetInfo  struct{ TargetID, Type string }
	}
}

func dialInspector(address string) (*inspector, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience/20)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, "ws://"+address+"/socket/1/1/WebPage", nil) //nolint:bodyclose // The socket owns the body.
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	i := &inspector{socket: socket}
	for i.target == "" {
		if _, err := i.read(ctx); err != nil {
			_ = socket.CloseNow()
			return nil, err
		}
	}
	return i, nil
}

// read gives the next message, and keeps track of which target is the page.
func (i *inspector) read(ctx context.Context) (message inspectorMessage, err error) {
	err = wsjson.Read(ctx, i.socket, &message)
	if info := message.Params.TargetInfo; message.Method == "Target.targetCreated" && info.Type == "page" {
		i.target = info.TargetID
	}
	return message, err
}

// evaluate decodes the value of a JavaScript expression into result.
func (i *inspector) evaluate(expression string, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	i.lastID++
	type object = map[string]any
	command, _ := json.Marshal(object{"id": i.lastID, "method": "Runtime.evaluate", "params": object{"expression": expression, "returnByValue": true}})
	err := wsjson.Write(ctx, i.socket, object{"id": i.lastID, "method": "Target.sendMessageToTarget", "params": object{"targetId": i.target, "message": string(command)}})
	for err == nil {
		var message inspectorMessage
		message, err = i.read(ctx)
		var reply struct {
			ID     int
			Result struct {
				WasThrown bool
				Result    struct {
					Value       json.RawMessage
					Description string
				}
			}
		}
		if json.Unmarshal([]byte(message.Params.Message), &reply) != nil || reply.ID != i.lastID {
			continue
		}
		if reply.Result.WasThrown {
			return errors.New(reply.Result.Result.Description)
		}
		if result == nil || reply.Result.Result.Value == nil {
			return nil
		}
		return json.Unmarshal(reply.Result.Result.Value, result)
	}
	return err
}
