package report

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
)

// reader uses the summary as a person would, and tells the page around it what it saw.
const reader = `<script>
const box = document.querySelector("#summary .table"), seen = [], note = value => seen.push(value);
const status = () => note(box.querySelector("output").value);
const tick = value => [...box.querySelectorAll(".choices input")].find(input => input.value.toUpperCase().includes(value)).click();
const firstRow = () => note([...box.querySelector("tbody tr").cells].slice(0, 2).map(cell => cell.textContent).join(" "));
addEventListener("pageshow", async () => {
  box.querySelector("[aria-label='Next rows']").click();
  firstRow();
  dispatchEvent(new Event("beforeprint"));
  note(box.querySelector("tbody").rows.length + " printed");
  dispatchEvent(new Event("afterprint"));
  ["40", "0.3", "0.6", "DEGREE"].forEach(tick);
  status();
  box.querySelectorAll("th")[1].click();
  box.querySelectorAll("th")[1].click();
  firstRow();
  let saved;
  URL.createObjectURL = blob => { saved = blob; return "#"; };
  HTMLAnchorElement.prototype.click = () => {};
  box.querySelector(".controls").lastElementChild.click();
  note((await saved.text()).trim().split("\n").map(line => line.split(",", 2).join(" ")).join("|"));
  note(document.getElementById("x") ? "markup ran" : "markup is text");
  note(document.documentElement.scrollWidth > innerWidth ? "overflows" : "fits " + innerWidth);
  parent.postMessage(seen.join("; "), "*");
});
</script>`

func TestPageInABrowser(t *testing.T) {
	testenv.Slow(t)
	chromium := testenv.Program(t, "chromium")
	dir := written(t, smallDesign)
	page := html.EscapeString(readText(t, dir, PageFile) + reader)
	frames := `<script>onmessage = event => document.title += "[" + event.data + "]"</script>`
	widths := []int{360, 1280}
	for _, width := range widths {
		frames += fmt.Sprintf(`<iframe width="%d" srcdoc="%s"></iframe>`, width, page)
	}
	path := filepath.Join(dir, "frames.html")
	testkit.NoError(t, os.WriteFile(path, []byte(`<!DOCTYPE html><meta charset="utf-8">`+frames), 0o666))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	flags := strings.Fields(`--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom`)
	document, err := exec.CommandContext(ctx, chromium, append(flags, "--user-data-dir="+t.TempDir(), "file://"+path)...).Output()
	testkit.NoError(t, err)
	title := regexp.MustCompile(`<title>\[.*\]</title>`).FindString(string(document))
	for _, width := range widths {
		want := fmt.Sprintf("[40 0.5; 28 printed; Rows 1–2 of 2, filtered from 28; 40 0.6; n p|40 0.6|40 0.3; markup is text; fits %d]", width)
		if !strings.Contains(title, want) {
			t.Errorf("the reader saw %s, want %s", title, want)
		}
	}
}
