// Package picture draws a pull request's conversation as an SVG image. It may import forge, and does no I/O.
package picture

import (
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// Lengths are in pixels.
const (
	width      = 900
	margin     = 20
	gap        = 12
	cardWidth  = (width - 2*margin - gap) / 2
	barHeight  = 28
	lineHeight = 19
)

const style = `
text { font: 13px -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328; white-space: pre }
.title { font-size: 20px }
.bold { font-weight: 600 }
.quiet { fill: #59636e }
.code { font: 12px ui-monospace, Menlo, Consolas, "Liberation Mono", monospace }
.added { fill: #1a7f37 }
.removed { fill: #d1242f }
rect { fill: #fff; stroke: #d1d9e0 }
.theirs { fill: #f6f8fa }
.ours { fill: #ddf4ff }
.status { fill: #dafbe1 }
`

// A card is an entry in a box, whose bar has the colour of its class.
type card struct {
	class, who, what string
	lines            []string // as SVG
}

// Draw shows how a pull request ended: each finding beside its reply, the last push beside
// the state comment, and the status. The bodies must be as people see them, with nothing hidden.
func Draw(transcript []forge.Entry) (string, error) {
	var missing []error
	last := func(prefix string) (found forge.Entry) {
		for _, e := range transcript {
			if strings.HasPrefix(e.What, prefix) {
				found = e
			}
		}
		if found.What == "" {
			missing = append(missing, fmt.Errorf("nobody %s in this story", prefix))
		}
		return found
	}
	var rows [][2]card
	for _, e := range transcript {
		if place, ok := strings.CutPrefix(e.What, "commented on "); ok {
			reply := last("replied at " + place)
			rows = append(rows, [2]card{{"theirs", e.Who, e.What, prose(e.Body)}, {"ours", reply.Who, "replied", prose(reply.Body)}})
		}
	}
	opened, push, state, status := last("opened"), last("pushed"), last(WroteState), last("set the status")
	if missing != nil {
		return "", errors.Join(missing...)
	}
	pushed, _, _ := strings.Cut(push.What, ":")
	rows = append(rows, [2]card{{"ours", push.Who, pushed, diff(push.Body)}, {"ours", state.Who, state.What, prose(state.Body)}})

	var c canvas
	title, _, _ := strings.Cut(strings.TrimPrefix(opened.What, `opened "`), `", from`)
	c.text(margin, margin+18, span("title", title)+span("title quiet", fmt.Sprintf(" #%d", opened.Number)))
	y := margin + 36
	for _, row := range rows {
		height := barHeight + lineHeight*max(len(row[0].lines), len(row[1].lines)) + 16
		for i, card := range row {
			c.card(margin+i*(cardWidth+gap), y, height, card)
		}
		y += height + gap
	}
	c.box("status", margin, y, width-2*margin, barHeight)
	c.text(margin+gap, y+19, span("bold", status.Body)+span("quiet", "   "+status.Who+" "+status.What))
	return c.image(y + barHeight + margin), nil
}

type canvas struct{ strings.Builder }

func (c *canvas) card(x, y, height int, card card) {
	c.box("card", x, y, cardWidth, height)
	c.box(card.class, x, y, cardWidth, barHeight)
	c.text(x+gap, y+19, span("bold", card.who)+span("quiet", " "+card.what))
	for i, line := range card.lines {
		c.text(x+gap, y+barHeight+22+i*lineHeight, line)
	}
}

func (c *canvas) box(class string, x, y, w, h int) {
	fmt.Fprintf(c, `<rect class="%s" x="%d" y="%d" width="%d" height="%d"/>`+"\n", class, x, y, w, h)
}

func (c *canvas) text(x, y int, spans string) {
	fmt.Fprintf(c, `<text x="%d" y="%d">%s</text>`+"\n", x, y, spans)
}

// image puts the drawing on a ground of its own, so that it reads on a dark page too.
func (c *canvas) image(height int) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">
<style>%[3]s</style>
<rect width="%[1]d" height="%[2]d" rx="8"/>
%[4]s</svg>
`, width, height, style, c.String())
}

func span(class, text string) string {
	return fmt.Sprintf(`<tspan class="%s">%s</tspan>`, class, html.EscapeString(text))
}

// WroteState is what an entry must say it did to be drawn as the state comment.
const WroteState = "wrote the state comment"
