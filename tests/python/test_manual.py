"""The Python of the manual, as its readers would type it."""

import re
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_pages_code_runs_and_prints_what_it_says(page, script):
    code = ""
    for comment, language, text in re.findall(r"^(<!-- .* -->\n)?```(\w+)\n((?s:.*?))^```$", (CHECKOUT / page).read_text(), re.MULTILINE):
        if comment.startswith("<!-- file: ") and language == "python":
            Path(comment.split()[2]).write_text(text)
        elif language == "python" and not comment:
            code += text
        elif language == "sh" and not comment and page != "README.md":
            subprocess.run(["bash", "-ec", text.replace("vizlet gui", "vizlet render -o window.png")], check=True)
    assert "vizlet as vz" in code
    assert script(code).stdout.splitlines() == re.findall(r"^print\(.*\) +# (.*)$", code, re.MULTILINE)
