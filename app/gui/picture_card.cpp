#include "app/gui/picture_card.h"

#include "core/experiments/plane_landscape.h"
#include "widgets/cloud_view.h"
#include "widgets/parts.h"
#include "widgets/plots/landscape_plot.h"

#include <QComboBox>
#include <QSpinBox>

namespace alignscope {
namespace {

QLabel *emptyLabel()
{
    QLabel *label = makeLabel("Choose a source and a target on the left, and both will be drawn here.", "empty", true);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

QSpinBox *componentBox(int component, const QString &name)
{
    auto *box = new QSpinBox;
    box->setRange(1, 999);
    box->setValue(component);
    box->setAccessibleName(name);
    box->setFixedWidth(46);
    box->setAlignment(Qt::AlignCenter);
    return box;
}

} // namespace

PictureCard::PictureCard(const Session &session, QWidget *parent)
    : Card({}, emptyLabel(), parent), m_session(session), m_empty(content()), m_landscape(new LandscapePlot(-180)),
      m_view(new QComboBox), m_first(componentBox(1, "First component")), m_second(componentBox(2, "Second component")),
      m_planeChoice(holding(row({makeLabel("Components", "hint"), m_first, m_second}, 6))),
      m_hint(makeLabel("Drag to pan, scroll to zoom", "hint"))
{
    m_cloudsOrExcuse = openGlProblem().isEmpty() ? (m_clouds = new CloudView) : withoutOpenGl("The point clouds");
    addContent(m_cloudsOrExcuse);
    addContent(m_landscape);
    m_landscape->setReference("This map", 0);
    m_view->addItems({"Clouds", "Landscape"});
    m_view->setObjectName("view");
    m_view->setAccessibleName("View");
    m_hint->setToolTip("Point at a dot for its label. Double-click to see everything again.");
    for (QWidget *widget : std::initializer_list<QWidget *>{m_hint, m_planeChoice, m_view})
        addToHeader(widget);

    connect(m_view, &QComboBox::currentIndexChanged, this, &PictureCard::showChosenView);
    for (QSpinBox *box : {m_first, m_second})
        connect(box, &QSpinBox::valueChanged, this, &PictureCard::showChosenView);
    connect(&session, &Session::mappingChanged, this, &PictureCard::refreshLandscape);
    connect(&session, &Session::finished, this, [this] { m_worker.hurry(); });
    connect(&session, &Session::loaded, this, [this](const auto &points, const PlaneFrame &first) {
        if (m_clouds != nullptr)
            m_clouds->setClouds(m_session.data()->problem, points, first);
        showChosenView();
    });
    if (m_clouds != nullptr)
        connect(&session, &Session::projected, m_clouds, &CloudView::showFrame);
    connect(&m_worker, &Worker::failed, this, [this](const QString &message) {
        m_landscape->setPlaceholder(message.left(1).toUpper() + message.mid(1) + '.');
    });
    connect(&m_worker, &Worker::progressed, this, [this](double fraction) {
        if (!m_landscape->placeholder().isEmpty())
            m_landscape->setPlaceholder(QString("Turning the map… %1%").arg(qRound(100 * fraction)));
    });
    showChosenView();
}

void PictureCard::showChosenView()
{
    const bool landscape = m_view->currentIndex() == 1;
    setTitle(landscape ? "The map, turned in a plane" : "Both spaces in one plane");
    showContent(!m_session.data() ? m_empty : landscape ? m_landscape : m_cloudsOrExcuse);
    m_planeChoice->setVisible(landscape);
    m_hint->setVisible(content() == m_clouds);
    m_worker.cancel();
    m_worker.hurry();
    m_landscape->setPlaceholder("Turning the map…");
    refreshLandscape();
}

void PictureCard::refreshLandscape()
{
    if (content() != m_landscape)
        return;
    m_worker.offer([this, data = m_session.data(), mapping = m_session.mapping(), first = m_first->value() - 1,
                    second = m_second->value() - 1](const Worker::Reply &reply) {
        reply([this, landscape = planeLandscape(data->problem, *mapping, first, second)] {
            m_landscape->setLandscape(landscape, 0);
        });
    });
}

} // namespace alignscope
