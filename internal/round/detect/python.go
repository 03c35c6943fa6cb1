package detect

import "strings"

// venv is in the sandbox's home, so that it is no part of the work tree.
const venv = "~/venv"

var requirementFiles = []string{"requirements.txt", "requirements-dev.txt", "requirements-test.txt", "dev-requirements.txt", "test-requirements.txt"}

func python(p project) Plan {
	declared := p.read(append([]string{"pyproject.toml", "setup.py", "setup.cfg", "tox.ini"}, requirementFiles...)...)
	pytest := strings.Contains(declared, "pytest") || p.has("pytest.ini", "conftest.py", "tests/conftest.py")

	var plan Plan
	interpreter := venv + "/bin/python"
	if p.has("uv.lock") {
		plan.Setup, interpreter = []string{"uv sync --frozen --all-extras"}, "uv run --no-sync python"
	} else if wanted := pipArguments(p); wanted != "" {
		if pytest {
			wanted += " pytest"
		}
		plan.Setup = []string{"python3 -m venv " + venv, interpreter + " -m pip install --quiet " + wanted}
	} else {
		return Plan{}
	}
	switch {
	case pytest:
		plan.QA = []string{interpreter + " -m pytest -q"}
	case p.has("tests/__init__.py", "test/__init__.py"):
		plan.QA = []string{interpreter + " -m unittest"}
	}
	return plan
}

func pipArguments(p project) string {
	var arguments []string
	for _, name := range requirementFiles {
		if p.has(name) {
			arguments = append(arguments, "-r", name)
		}
	}
	// pip only warns of an extra that the project lacks.
	if manifest := p.read("pyproject.toml"); p.has("setup.py") || strings.Contains(manifest, "[project]") || strings.Contains(manifest, "[build-system]") {
		arguments = append(arguments, "-e", "'.[test,tests,dev]'")
	}
	return strings.Join(arguments, " ")
}
