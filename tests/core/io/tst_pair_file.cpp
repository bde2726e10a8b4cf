#include "core/io/lists/pair_file.h"
#include "core/io/streams/table.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

PairList read(std::string_view bytes)
{
    return readPairs(scratchFile("pairs.txt", bytes));
}

} // namespace

class TestPairFile : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void everyWayOfSavingGivesTheSamePairs_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char *name, const QByteArray &text) { QTest::newRow(name) << text; };
        add("clean", "dog perro\nriver río\nhouse casa\n");
        add("tabs and blank lines", "\ndog\tperro\n\n river \t río\r\nhouse\tcasa");
        add("spreadsheet", "\xef\xbb\xbfsource,target\r\n\"dog\",\"perro\"\r\nriver,río\r\nhouse,casa\r\n,\r\n");
        add("typed with commas", "dog, perro\nriver, río\nhouse, casa\n");
        add("title", "My pairs;;\nSource;Target;Note\ndog;perro;\nriver;río;check\nhouse;casa;\n");
        add("index", ",0,1\n0,dog,perro\n1,river,río\n2,house,casa\n");
        add("target first", "target,source\nperro,dog\nrío,river\ncasa,house\n");
        add("arrows", "dog -> perro\nriver->río\nhouse -> casa\n");
        add("dashes", "dog - perro\nriver - río\nhouse - casa\n");
        add("colons", "dog: perro\nriver: río\nhouse: casa\n");
        add("equals signs", "dog=perro\nriver = río\nhouse=casa\n");
        add("three bars", "dog ||| perro\nriver ||| río\nhouse ||| casa\n");
        add("R's write.table", "\"source\" \"target\"\n\"dog\" \"perro\"\n\"river\" \"río\"\n\"house\" \"casa\"\n");
        add("numbered", "1. dog perro\n2. river río\n3. house casa\n");
        add("numbered, with commas", " 9) dog, perro\n10) river, río\n11) house, casa\n");
        add("bullets", "- dog - perro\n- river - río\n\n- house - casa\n");
        add("pasted from Word", "\uf0b7\tdog: perro\r\n\uf0b7\triver: río\r\n\uf0b7\thouse: casa\r\n");
        add("Markdown", "| English | Spanish |\n|:---|---:|\n| dog | perro |\n| river | río |\n| house | casa |\n");
        add("languages", "ENGLISH,Español,Note\ndog,perro,\nriver,río,check\nhouse,casa,\n");
        add("language codes", "en,es\ndog,perro\nriver,río\nhouse,casa\n");
        add("scores", "dog perro 0.9\nriver río 0.8\nhouse casa 1\n");
    }

    void everyWayOfSavingGivesTheSamePairs()
    {
        QFETCH(QByteArray, text);
        QCOMPARE(read(text.toStdString()).pairs,
                 (std::vector<LabelPair>{{"dog", "perro"}, {"river", "río"}, {"house", "casa"}}));
    }

    void aFieldMayBeAPhrase()
    {
        QCOMPARE(read("new york\tnueva york\ndog\tperro\n").pairs[0], (LabelPair{"new york", "nueva york"}));
    }

    void aSignInALabelSeparatesNothing()
    {
        QCOMPARE(read("= =\n\" \"\n-> ->\na=b c\ndog perro\n").pairs,
                 (std::vector<LabelPair>{{"=", "="}, {"\"", "\""}, {"->", "->"}, {"a=b", "c"}, {"dog", "perro"}}));
        VERIFY_REFUSED(read("dog\tperro\tnoun\nrun\tcorrer\tverb\n"), "header");
    }

    void whatLooksLikeAListMarkMayBeALabel()
    {
        QCOMPARE(read("1. first\n2. second\n").pairs, (std::vector<LabelPair>{{"1.", "first"}, {"2.", "second"}}));
        QCOMPARE(read("- -\n* *\n+ plus\n").pairs, (std::vector<LabelPair>{{"-", "-"}, {"*", "*"}, {"+", "plus"}}));
    }

    void aLanguageMayBeALabel()
    {
        QCOMPARE(read("spanish español\ndog perro\n").pairs.size(), 2U);
        QCOMPARE(read("my mi\nis es\n").pairs.size(), 2U);
        VERIFY_MENTIONS(read("it es\ndog hund\n").warnings.at(0), "on line 1 are taken for a header");
        QCOMPARE(read("source target\nit es\ndog hund\n").pairs.size(), 2U);
        VERIFY_REFUSED(read("English,French\n"), "holds no pairs");
    }

    void aLineThatIsNoPairIsNamed()
    {
        const PairList list = read("a b\nc d e\nf g\n");
        QCOMPARE(list.pairs.size(), 2U);
        VERIFY_MENTIONS(list.warnings.at(0), "line 2");
    }

    void anEncodingIsNeverGuessed()
    {
        VERIFY_REFUSED(read("dog perro\nriver r\xedo\n"),
                       "line 2: not valid UTF-8 text; name the file's encoding with --encoding");
        QCOMPARE(readPairs(scratch("pairs.txt"), "latin1").pairs[1].target, "río");
    }

    void aTableOfOursHoldsNoFormulaAndReadsBack()
    {
        const std::string text =
            tableText({{"source", "target", "score"}, {{"=1+1", "a,\"b\"", -0.5}, {"@x", "-y", 1.0}}}, ',');
        VERIFY_MENTIONS(text, "'=1+1");
        QCOMPARE(read(text).pairs, (std::vector<LabelPair>{{"=1+1", "a,\"b\""}, {"@x", "-y"}}));
    }

    void awkwardFilesGiveTheSixPairs()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const Path folder = sharedData() / "awkward";
        for (const char *name : {"pairs-tabs-blank-lines.txt", "pairs-sheet.csv", "pairs-extra-field.txt"})
            QCOMPARE(readPairs(folder / name).pairs, readPairs(folder / "pairs-clean.txt").pairs);
        VERIFY_MENTIONS(readPairs(folder / "pairs-extra-field.txt").warnings.at(0), "line 7");
    }
};

QTEST_APPLESS_MAIN(TestPairFile)
#include "tst_pair_file.moc"
