#include "core/data/random.h"
#include "core/io/vectors/vector_files.h"
#include "core/io/vectors/vector_writer.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

VectorTable read(std::string_view bytes)
{
    return readVectors(scratchFile("x.vec", bytes));
}

} // namespace

class TestVectorFiles : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void everyWayOfSavingGivesTheSameRows_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char *name, const QByteArray &text) { QTest::newRow(name) << text; };
        add("clean", "2 3\nhouse 0.5 -1 2\nrío 3 0.25 1e1\n");
        add("no header, no last break", "house 0.5 -1 2\nrío 3 0.25 10");
        add("Windows",
            "\xef\xbb\xbf"
            "2 3\r\nhouse 0.5 -1 2 \r\nrío 3 0.25 10 \r\n\r\n");
        add("old Mac", "2 3\rhouse 0.5 -1 2\rrío 3 0.25 10\r");
        add("tabs and gaps", "house\t0.5  -1\t2\n\nrío \t+3 0.25 10\n");
        add("pandas", ",0,1,2\nhouse,0.5,-1,2\nrío,3,0.25,10\n");
        add("title and quotes", "My vectors,,,\nword,x,y,z\n\"house\",\"0.5\",-1,2\n,,,\n\"río\",3,0.25,10\n");
        add("header of numbers", ",0.0,1E+00,7\nhouse,0.5,-1,2\nrío,3,0.25,10\n");
        add("decimal commas", "word;x;y;z\nhouse;0,5;-1;2\nrío;3;0,25;10\n");
        add("labels last", ",0,1,2,word\n0,0.5,-1,2,house\n1,3,0.25,10,río\n");
        add("labels last, no header", "0.5\t-1\t2\thouse\n3\t0.25\t10\trío\n");
        add("a second column of text", "word,kind,x,y,z\nhouse,noun,0.5,-1,2\nrío,noun,3,0.25,10\n");
        add("columns numbered from 1", "word,1,2,3\nhouse,0.5,-1,2\nrío,3,0.25,10\n");
        add("a list in a cell", ",text,embedding\n0,house,\"[0.5, -1, 2]\"\n1,río,\"[3, 0.25, 10]\"\n");
        add("a list without quotes", "house,[0.5, -1, 2]\nrío,[3, 0.25, 10]\n");
        add("commas after the values", "2 3\nhouse 0.5, -1.0, 2,\nrío 3.0, 0.25, 10,\n");
        add("a list after the label", "house [0.5, -1.0, 2]\nrío [3.0, 0.25, 10]\n");
        add("a note of several lines", "word,x,y,z,note\nhouse,0.5,-1,2,\"a, 1\r\n\r\n\"\"b\"\"\"\nrío,3,0.25,10,\n");
        add("JSON Lines",
            "{\"id\": \"house\", \"v\": [0.5, -1, 2]}\r\n\r\n{\"v\": [3, 0.25, 1e1], \"id\": \"r\\u00edo\"}");
        add("a tab, then commas", "house\t0.5,-1.0,2\nrío\t3.0,0.25,10\n");
        add("a comma, then blanks", "house,0.5 -1.0 2\nrío,3.0 0.25 10\n");
        add("a blank, then commas", "house 0.5,-1.0,2\nrío 3.0,0.25,10\n");
        add("word2vec through a spreadsheet", "2,3,,\nhouse,0.5,-1,2\nrío,3,0.25,10\n");
        add("R's write.table", "\"V1\" \"V2\" \"V3\"\n\"house\" 0.5 -1 2\n\"río\" 3 0.25 10\n");
        add("pandas with blanks", " 0 1 2\nhouse 0.5 -1 2\nrío 3 0.25 10\n");
        const std::u16string wide = u"\uFEFFhouse\t0.5\t-1\t2\r\nrío\t3\t0.25\t10\r\n";
        add("UTF-16", QByteArray(reinterpret_cast<const char *>(wide.data()), 2 * std::ssize(wide)));
    }

    void everyWayOfSavingGivesTheSameRows()
    {
        QFETCH(QByteArray, text);
        const VectorTable table = read(text.toStdString());
        QCOMPARE(table.labels, (std::vector<std::string>{"house", "río"}));
        QVERIFY(table.vectors == (Matrix(2, 3) << 0.5, -1, 2, 3, 0.25, 10).finished());
        QVERIFY(table.warnings.empty());
    }

    void aTablesOtherNumbersAreNoCoordinates()
    {
        for (const char *text :
             {"word,count,x,y\na,70,0.5,1\nb,9,2,3.5\n", "d1,d2,score,word\n0.5,1,0.1,a\n2,3.5,0.2,b\n"}) {
            const VectorTable table = read(text);
            QCOMPARE(table.labels, (std::vector<std::string>{"a", "b"}));
            QVERIFY(table.vectors == (Matrix(2, 2) << 0.5, 1, 2, 3.5).finished());
            VERIFY_MENTIONS(table.warnings.at(0), "no part of the vectors");
        }
        for (const char *text : {"# my vectors\n0.5 1 2\n2.5 3 4\n", "# x y z\n0.5 1 2\n2.5 3 4\n",
                                 "x,y,z,class\n0.5,1,2,cat\n2.5,3,4,cat\n"}) {
            QCOMPARE(read(text).labels, (std::vector<std::string>{"0", "1"}));
            QVERIFY(read(text).vectors == (Matrix(2, 3) << 0.5, 1, 2, 2.5, 3, 4).finished());
        }
        QCOMPARE(read("route 66,0.5,0.25\nroute 7,1.5,2.5\n").labels[0], "route 66");
    }

    void aQuoteMayBeALabel()
    {
        QCOMPARE(read("a,0.5,1\n\",2.5,3\nb,4.5,5\n\",6.5,7\n\"c,8.5,9\nd\",1.5,2\n").labels,
                 (std::vector<std::string>{"a", "\"", "b", "\"", "\"c", "d\""}));
    }

    void aLabelMayBeBlank()
    {
        QCOMPARE(read("3 2\na 0.5 1\n\t 2.5 3\n  4.5 5\n").labels, (std::vector<std::string>{"a", "\t", ""}));
    }

    void aMissingValueSpoilsOnlyItsRow()
    {
        for (const char *text :
             {",0,1\na,1.5,2\nb,,\nc,3,4\n", "w,x,y\na,1.5,2\nb,NA,5\nc,3,4\n", "0,1\n1.5,2\n,\n3,4\n",
              "x,y\n1.5,2\nNA,5\n3,4\n", "w,x,y\na,1.5,2\nb,NULL,\\N\nc,3,4\n"}) {
            const Matrix rows = read(text).vectors;
            QVERIFY2(rows.rows() == 3 && rows.row(1).hasNaN() && rows(2, 1) == 4, text);
        }
        VERIFY_MENTIONS(read("a,1,2\nb,3,4\nc,5").warnings.at(0), "cut off in line 3");
        VERIFY_REFUSED(read("a,1,2\nb,3\nc,5,6\n"), "line 2: 2 values expected, 1 found");
    }

    void everyWayOfSavingLabelsGivesTheSameOnes()
    {
        const Path vectors = scratchFile("bare.txt", "0.5 1\n2.5 3\n4.5 5\n");
        for (const auto &[name, text] :
             std::vector<std::pair<const char *, const char *>>{{"a.vocab", "word\nthe\nnew york\nrío\n"},
                                                                {"a.vocab", "\"the\"\n\"new york\"\n\"río\"\n"},
                                                                {"a.vocab", "the 90\nnew york 7\nrío 7\n"},
                                                                {"a.vocab", "the\t0\nnew york\t-2.5\nrío\t-8\n"},
                                                                {"a.csv", ",0\n0,the\n1,\"new york\"\n2,río\n"},
                                                                {"a.csv", "id;word\n7;the\n8;new york\n9;río\n"}})
            QCOMPARE(readVectors(vectors, {.labels = scratchFile(name, text)}).labels,
                     (std::vector<std::string>{"the", "new york", "río"}));
        QCOMPARE(readVectors(vectors, {.labels = scratchFile("a.vocab", "word\nb\nc\n")}).labels[0], "word");
        QCOMPARE(readVectors(vectors, {.labels = scratchFile("a.vocab", "page 3\npage 2\npage 1\n")}).labels[0],
                 "page 3");
    }

    void labelsKeepTheirSpacesAndBytes()
    {
        const VectorTable table = read("4 2\nnew york 1 2\n. . . 3 4\na\u00a0b 5 6\nca\xc3 7 8\n");
        QCOMPARE(table.labels, (std::vector<std::string>{"new york", ". . .", "a\u00a0b", "ca\xc3"}));
        QCOMPARE(readVectors(scratchFile("latin.vec", "caf\xe9 1 2\n"), {.encoding = "windows-1252"}).labels[0],
                 "café");
    }

    void aHeadersRowCountIsOnlyAHint()
    {
        for (const std::string promised : {"1", "99999999999999"}) {
            const VectorTable table = read(promised + " 2\na 1 2\nb 3 4\n");
            QCOMPARE(table.vectors.rows(), 2);
            VERIFY_MENTIONS(table.warnings.at(0), "but there are 2");
        }
    }

    void faultsAreNamedWithTheirLine()
    {
        VERIFY_REFUSED(read("3 2\na 1 2\nb 3\nc 5 6\n"), "x.vec, line 3: 2 values expected, 1 found");
        VERIFY_REFUSED(read("3 2\na 1 2\nb 3 x\nc 5 6\n"), "line 3: 2 values expected, but \"x\" is not a number");
        VERIFY_REFUSED(read("w,x,y\nc,3,4\n\"a,b\nd,5,6\n"), "line 3: a quoted cell is never closed");
        VERIFY_REFUSED(read(""), "is empty");
        VERIFY_REFUSED(read("[{\"text\": \"a\", \"embedding\": [0.5, 1, 2, 3]}]\n"), "is JSON, but not JSON Lines");
        VERIFY_REFUSED(read("<!DOCTYPE html><html>"), "web page");
        VERIFY_REFUSED(read("\x80\x04\x95"), "pickle");
        VERIFY_REFUSED(readVectors(scratch("absent.vec")), "absent.vec");
    }

    void whatIsWrittenReadsBackExactly()
    {
        const std::vector<std::string> labels{"a", "b c", "\xff", "=1"};
        const Matrix rows = Random(1).normalMatrix(4, 5);
        for (const char *name : {"out.vec", "out.npy"}) {
            writeVectors(scratch(name), labels, rows);
            QCOMPARE(readVectors(scratch(name)).labels, labels);
            QVERIFY(readVectors(scratch(name)).vectors == rows);
            QVERIFY(readVectors(scratch(name), {.maxRows = 3}).vectors == rows.topRows(3));
        }
        scratchFile("out.vocab", "a\nb\n");
        VERIFY_REFUSED(readVectors(scratch("out.npy")), "has 2 labels");
        std::filesystem::remove(scratch("out.vocab"));
        QCOMPARE(readVectors(scratch("out.npy")).labels.back(), "3");
        const std::string whole = bytesOf(scratch("out.npy"));
        VERIFY_REFUSED(read(whole.substr(0, whole.size() - 3)), "cut off");
    }

    void anUnfinishedWriteLeavesTheOldFile()
    {
        std::filesystem::create_directory(scratch("folder"));
        const Path path = scratchFile("folder/kept", "old");
        OutputFile(path).write("new");
        QCOMPARE(bytesOf(path), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch("folder")), {}), 1);
        VERIFY_REFUSED(checkOutput(scratch("folder/./kept"), {path}), "input");
    }

    void awkwardFilesGiveTheirRightResults()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const Path folder = sharedData() / "awkward";
        const EmbeddingSetPtr clean = loadEmbeddings(folder / "clean.vec");
        for (const char *name :
             {"no-header.vec", "windows.vec", "wide-gaps.vec", "tabs.vec", "pandas.csv", "semicolons.csv",
              "fortran-float64.npy", "header-too-high.vec", "repeated-label.vec"}) {
            const EmbeddingSetPtr set = loadEmbeddings(folder / name);
            QVERIFY2(set->labels() == clean->labels() && set->vectors().isApprox(clean->vectors()), name);
        }
        for (const char *name : {"no-break-space.vec", "spaces-in-label.vec", "cut-character.vec"})
            QCOMPARE(loadEmbeddings(folder / name)->rows(), 12);
        for (const char *name :
             {"cut-character.vec", "header-too-high.vec", "repeated-label.vec", "nan-row.vec", "zero-row.vec"})
            QVERIFY2(loadEmbeddings(folder / name)->warnings().size() == 1, name);
        VERIFY_REFUSED(loadEmbeddings(folder / "short-row.vec"), "line 8: 4 values expected, 3 found");
        VERIFY_REFUSED(loadEmbeddings(folder / "short-labels.npy"), "10 labels");
        VERIFY_REFUSED(loadEmbeddings(folder / "all-nan.vec"), "NaN");
        VERIFY_REFUSED(loadEmbeddings(folder / "saved-error-page.vec"), "web page");
        VERIFY_REFUSED(loadEmbeddings(folder / "lfs-pointer.vec"), "Git LFS");
    }
};

QTEST_APPLESS_MAIN(TestVectorFiles)
#include "tst_vector_files.moc"
