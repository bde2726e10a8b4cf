#include "app/gui/shell/manual_window.h"

#include "widgets/common/builders.h"
#include "widgets/common/paths.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace alignscope {
namespace {

constexpr int manualWidth = 860;
constexpr int manualMargin = 24;

/// As the pages' links spell a heading.
QString anchorOf(const QString &heading)
{
    static const QRegularExpression dropped("[^\\w\\- ]", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

/// Qt's Markdown has no anchors at headings, no room around them, and pictures at their full size.
class ManualBrowser : public QTextBrowser
{
public:
    QVariant loadResource(int type, const QUrl &name) override
    {
        QVariant bytes = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return bytes;
        QImage image = QImage::fromData(bytes.toByteArray());
        const double ratio = devicePixelRatioF();
        const int widest = std::min(image.width(), manualWidth - 3 * manualMargin);
        image = image.scaledToWidth(qRound(widest * ratio), Qt::SmoothTransformation);
        image.setDevicePixelRatio(ratio);
        return image;
    }

protected:
    void doSetSource(const QUrl &name, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(name, type);
        markHeadings();
        spaceParagraphs();
        ruleTables();
        if (name.hasFragment())
            scrollToAnchor(name.fragment());
    }

private:
    void markHeadings() const
    {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat room = block.blockFormat();
            if (room.headingLevel() == 0)
                continue;
            QTextCursor cursor(block);
            room.setTopMargin(block.position() == 0 ? 0 : 20);
            room.setBottomMargin(6);
            cursor.setBlockFormat(room);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
    }

    /// Lines of code are blocks of their own, and stay together.
    void spaceParagraphs() const
    {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat room = block.blockFormat();
            QTextCursor cursor(block);
            if (room.headingLevel() > 0 || room.hasProperty(QTextFormat::BlockCodeLanguage)
                || cursor.currentTable() != nullptr)
                continue;
            room.setTopMargin(block.textList() != nullptr ? 2 : 9);
            room.setBottomMargin(room.topMargin());
            cursor.setBlockFormat(room);
        }
    }

    void ruleTables() const
    {
        for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
            if (auto *table = qobject_cast<QTextTable *>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                format.setBorderBrush(palette().placeholderText().color().lighter(130));
                format.setCellSpacing(0);
                format.setCellPadding(5);
                format.setBottomMargin(8);
                table->setFormat(format);
            }
        }
    }
};

} // namespace

Path manualFolder()
{
    return (programPath().parent_path() / "../share/doc/alignscope/docs").lexically_normal();
}

ManualWindow::ManualWindow(QWidget *parent)
    : QDialog(parent), m_browser(new ManualBrowser), m_problem(makeLabel({}, "problem", true))
{
    setWindowTitle("Alignscope's manual");
    m_browser->document()->setDocumentMargin(manualMargin);
    m_browser->setOpenLinks(false);
    connect(m_browser, &QTextBrowser::anchorClicked, this, [this](const QUrl &link) {
        const QUrl whole = m_browser->source().resolved(link);
        if (whole.isLocalFile() && whole.path().endsWith(".md"))
            m_browser->setSource(whole);
        else
            QDesktopServices::openUrl(whole);
    });

    QPushButton *back = makeButton("Back");
    QPushButton *contents = makeButton("Contents");
    back->setEnabled(false);
    back->setShortcut(QKeySequence::Back);
    connect(back, &QPushButton::clicked, m_browser, &QTextBrowser::backward);
    connect(m_browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(contents, &QPushButton::clicked, this, [this] { showTopic("README.md"); });
    auto *bar = row({back, contents, m_problem}, 6);
    bar->setStretchFactor(m_problem, 1);
    bar->setContentsMargins(cardGap, cardGap, cardGap, cardGap);
    setLayout(column({widgetWith(bar), m_browser}, 0));
    resize(manualWidth, screen()->availableSize().height() * 5 / 6);
}

bool ManualWindow::showTopic(const QString &topic)
{
    QUrl url = QUrl::fromLocalFile(fromPath(manualFolder() / toPath(topic.section('#', 0, 0))));
    const QString heading = topic.section('#', 1);
    // It must have its size before it can scroll to a heading.
    show();
    raise();
    const bool isInstalled = QFileInfo::exists(url.toLocalFile());
    m_problem->setText(isInstalled ? QString() : "This page of the manual is not installed: " + url.toLocalFile());
    if (!isInstalled)
        return false;
    if (!heading.isEmpty())
        url.setFragment(heading);
    m_browser->setSource(url);
    for (QTextBlock block = m_browser->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && (heading.isEmpty() || anchorOf(block.text()) == heading))
            return true;
    }
    return false;
}

} // namespace alignscope
