package detect

func commands(setup, qa string) Plan {
	return Plan{Setup: []string{setup}, QA: []string{qa}}
}

func golang(p project) Plan {
	if !p.has("go.mod") {
		return Plan{}
	}
	plan := commands("go mod download", "go test ./...")
	if p.has("vendor/modules.txt") {
		plan.Setup = nil
	}
	return plan
}

func rust(p project) Plan {
	switch {
	case !p.has("Cargo.toml"):
		return Plan{}
	case p.has("Cargo.lock"):
		return commands("cargo fetch --locked", "cargo test --workspace --locked")
	default:
		return commands("cargo fetch", "cargo test --workspace")
	}
}

// java runs a wrapper through sh, since it is often committed without its executable bit.
func java(p project) Plan {
	switch {
	case p.has("pom.xml"):
		maven := "mvn"
		if p.has("mvnw") {
			maven = "sh mvnw"
		}
		return commands(maven+" -B -q validate", maven+" -B test")
	case p.has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"):
		gradle := "gradle"
		if p.has("gradlew") {
			gradle = "sh gradlew"
		}
		return commands(gradle+" --no-daemon -q dependencies", gradle+" --no-daemon test")
	default:
		return Plan{}
	}
}
