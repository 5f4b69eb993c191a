package guard

import (
	"context"
	"database/sql"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/tool"
)

const (
	// keptLines is how many lines the log holds; older ones go.
	keptLines = 100_000
	maxTarget = 4000

	// OutcomeCutOff is the outcome of an action during which Hearth was killed.
	OutcomeCutOff core.CallStatus = "interrupted"
)

// Basis is what a decision rested on. An action that the user allowed has their core.Choice.
type Basis string

// The bases besides the user's choices. They are stored, so they never change.
const (
	BasisFree Basis = "free"
	// BasisGrant is a standing grant, and BasisFlag is --approve.
	BasisGrant Basis = "grant"
	BasisFlag  Basis = "flag"
	// BasisAsked is a question that has had no answer.
	BasisAsked Basis = "asked"
	// BasisRefused is the user's denial, BasisPolicy the guard's own, and BasisNobody a question with nobody to ask.
	BasisRefused Basis = "refused"
	BasisPolicy  Basis = "policy"
	BasisNobody  Basis = "nobody"
	// BasisUser is something that the user did themselves, such as an undo.
	BasisUser Basis = "user"
)

// Line is one action in the audit log.
type Line struct {
	ID int64 `json:"id"`
	// Time is in Unix milliseconds.
	Time         int64           `json:"time"`
	Conversation string          `json:"conversation"`
	Tool         string          `json:"tool"`
	Verb         string          `json:"verb"`
	Target       string          `json:"target"`
	Risks        []core.Risk     `json:"risks"`
	Decision     Basis           `json:"decision"`
	Outcome      core.CallStatus `json:"outcome"`
	// Detail says why it did not go well.
	Detail string `json:"detail"`
}

// Filter picks lines of the log.
type Filter struct {
	// Before, unless 0, is the id that all lines precede.
	Before int64 `json:"before"`
	Limit  int   `json:"limit"`
	// Text must be in the verb or the target.
	Text string `json:"text"`
	// SkipFreeReads leaves out the reading that needed no permission.
	SkipFreeReads bool `json:"skipFreeReads"`
}

// Log gives lines of the audit log, the newest first.
func (g *Guard) Log(ctx context.Context, filter Filter) ([]Line, error) {
	lines, err := database.All(ctx, g.db, func(l *Line) []any {
		return []any{&l.ID, &l.Time, &l.Conversation, &l.Tool, &l.Verb, &l.Target, database.JSON(&l.Risks), &l.Decision, &l.Outcome, &l.Detail}
	}, `SELECT id, time, conversation, tool, verb, target, risks, decision, outcome, detail FROM audit
		WHERE (?1 = 0 OR id < ?1) AND instr(lower(verb || ' ' || target), lower(?2)) AND NOT (?3 AND decision = ?4 AND risks = '["read"]')
		ORDER BY id DESC LIMIT ?5`, filter.Before, filter.Text, filter.SkipFreeReads, string(BasisFree), filter.Limit)
	for i, line := range lines {
		isOpen := line.Outcome == core.CallRunning || line.Outcome == core.CallWaiting
		if isOpen && line.Time < g.opened {
			lines[i].Outcome = OutcomeCutOff
		}
	}
	return lines, err
}

// LogUser records something that the user did themselves.
func (g *Guard) LogUser(ctx context.Context, conversation, verb, target string, failure error) error {
	line := Line{Conversation: conversation, Verb: verb, Target: target, Risks: []core.Risk{}, Decision: BasisUser, Outcome: core.CallDone}
	if failure != nil {
		line.Outcome, line.Detail = core.CallFailed, core.AsProblem(failure).Message
	}
	return g.insert(ctx, &line)
}

func (g *Guard) logStart(ctx context.Context, conversation, name string, action tool.Action, verdict Verdict) (Line, error) {
	line := Line{
		Conversation: conversation, Tool: name, Verb: action.Verb, Target: spelt(action.Target),
		Risks: verdict.Risks, Decision: verdict.basis, Outcome: core.CallRunning,
	}
	switch verdict.Decision {
	case Ask:
		line.Decision, line.Outcome = BasisAsked, core.CallWaiting
	case Deny:
		line.Decision = BasisPolicy
	case Allow:
	}
	err := g.insert(ctx, &line)
	return line, err
}

func (g *Guard) insert(ctx context.Context, line *Line) error {
	defer g.changed()
	return g.db.Write(context.WithoutCancel(ctx), func(tx *sql.Tx) error {
		err := tx.QueryRow(`INSERT INTO audit (time, conversation, tool, verb, target, risks, decision, outcome, detail)
			VALUES (?, ?, ?, ?, substr(?, 1, ?), ?, ?, ?, ?) RETURNING id`,
			time.Now().UnixMilli(), line.Conversation, line.Tool, line.Verb, line.Target, maxTarget, database.JSON(&line.Risks),
			string(line.Decision), string(line.Outcome), line.Detail).Scan(&line.ID)
		if err == nil && line.ID > keptLines {
			_, err = tx.Exec(`DELETE FROM audit WHERE id <= ?`, line.ID-keptLines)
		}
		return err
	})
}

func (g *Guard) logUpdate(ctx context.Context, line Line, outcome core.CallStatus, detail string) error {
	defer g.changed()
	_, err := g.db.Exec(context.WithoutCancel(ctx), `UPDATE audit SET risks = ?, decision = ?, outcome = ?, detail = ? WHERE id = ?`,
		database.JSON(&line.Risks), string(line.Decision), string(outcome), core.OneLine(detail, 500), line.ID)
	return err
}
