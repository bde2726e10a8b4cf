"""The HTML reports: as files, and in a real browser."""

import json
import re
import shutil
import unittest

import numpy as np
from browser import Browser
from programs import ROOT, InFolder, result

HOSTILE = "</script><img src=x onerror=document.title=1><!--"
CELLS = ROOT / "resources/cells"
PICTURE = "document.querySelector('canvas').toDataURL()"


class WithReport(InFolder):
    def comparison(self, *flags):
        rows = np.random.default_rng(0).normal(size=(600, 8)).round(4)
        rows[-40:] += 3
        lines = [
            {
                "id": f"{HOSTILE} secret-{i}",
                "set": "ab"[i // 300],
                "kind": ["<b>x</b>", "y"][i % 2],
                "vector": list(row),
            }
            for i, row in enumerate(rows)
        ]
        path = self.file("rows.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
        result("compare", path, "--by", "set", "--report", self.folder / "report.html", *flags)
        return self.folder / "report.html"

    def fit(self, *flags):
        sides = CELLS / "atac.csv", CELLS / "rna.csv"
        pairs = "--pairs", CELLS / "train.txt", "--method", "procrustes"
        result("fit", *sides, *pairs, "-o", self.folder / "map", "--report", self.folder / "report.html", *flags)
        return self.folder / "report.html"


class Files(WithReport):
    def test_it_says_what_it_holds(self):
        page = self.comparison().read_text()
        for part in ("set a and set b differ", "contains labels", "secret-", "all 600 rows", "alignscope-cli compare"):
            self.assertIn(part, page)
        self.assertNotIn("<img", page)
        self.assertEqual(re.findall(r"https?://[^\"]*", page), ["http://www.w3.org/2000/svg"])

    def test_a_flag_leaves_the_labels_out(self):
        self.assertNotIn("secret-", self.comparison("--no-report-labels").read_text())
        source, target = (CELLS / "train.txt").read_text().split()[:2]
        self.assertIn(source, self.fit().read_text())
        page = self.fit("--no-report-labels", "--accept", f"{source},{target}").read_text()
        self.assertNotIn(source, page)
        self.assertNotIn(target, page)

    def test_many_rows_with_long_labels_stay_small(self):
        for name in "ab":
            self.file(name + ".npy", np.random.default_rng(ord(name)).normal(size=(20000, 2)))
            self.file(name + ".vocab", "".join(f"{'<' * 100}{i}\n" for i in range(20000)))
        result("compare", self.folder / "a.npy", self.folder / "b.npy", "--report", self.folder / "report.html")
        page = (self.folder / "report.html").read_text()
        self.assertIn("a sample: 10,000 of 40,000 rows", page)
        self.assertLess(len(page.encode()), 5e6)


@unittest.skipUnless(shutil.which("chromium"), "Chromium is absent")
class InBrowser(WithReport):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])

    def assert_redraws(self, script):
        before = self.browser.evaluate(PICTURE)
        self.browser.act(script)
        self.assertNotEqual(self.browser.evaluate(PICTURE), before, script)

    def assert_fits(self, width):
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)

    def test_a_comparison_can_be_explored_at_any_width(self):
        page = self.comparison()
        for width in (1200, 360):
            self.browser.open(page, width)
            self.assert_fits(width)
            self.assertGreater(self.browser.evaluate("document.querySelectorAll('#charts rect').length"), 10)
            self.assert_redraws("document.querySelector('[aria-label=\"Zoom in\"]').click()")
            self.assert_redraws("document.querySelector('.marks button').click()")
            self.assert_redraws(enter("select", "Colour by kind", "change"))
            self.assertIn("<b>x</b>", self.browser.evaluate("document.querySelector('.legend').textContent"))
            self.assert_redraws(enter("[type=search]", "</script>", "input"))
            self.assertIn("600 of", self.browser.evaluate("document.querySelector('output').textContent"))
            self.assertIn(HOSTILE, self.browser.evaluate("document.querySelector('table').textContent"))
            self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, b').length"), 0)

    def test_a_fit_switches_between_before_and_after(self):
        self.browser.open(self.fit(), 360)
        self.assert_fits(360)
        self.assert_redraws("document.querySelector('.controls button').click()")

    def test_the_students_page_turns_the_cloud_and_hides_the_answer(self):
        result("landscape", "--angle", 123, "--points", 300, "--report", self.folder / "toy.html")
        self.browser.open(self.folder / "toy.html", 360)
        self.assert_fits(360)
        self.assert_redraws(enter("#angle", "40", "input"))
        self.assertNotIn("123°", self.browser.evaluate("document.body.innerText"))
        self.browser.act("document.querySelector('summary').click()")
        self.assertIn("123°", self.browser.evaluate("document.body.innerText"))


def enter(selector, value, event):
    field = f"document.querySelector({selector!r})"
    return f"{field}.value = {value!r}; {field}.dispatchEvent(new Event({event!r}))"


if __name__ == "__main__":
    unittest.main()
