"""A lesson or a lecture as a PDF of slides: what each slide shows. export/slides.py lays it out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from svmviz.analysis.formula_parts import rows_of
from svmviz.analysis.formulas import formulas_of
from svmviz.analysis.subject import chosen_machine
from svmviz.course.lessons import working
from svmviz.course.lessons.lectures import Slide
from svmviz.errors import SvmVizError
from svmviz.export.accuracy import accuracies
from svmviz.export.catalogue import Trainer
from svmviz.export.comparison import columns_for, compared, problems
from svmviz.export.slides import Paragraph, SlideContent, for_slides, slides_pdf
from svmviz.export.subjects import diagram_panel, network_panel, plane_panel, stage_panels
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.training import train
from svmviz.numerals import signed
from svmviz.paint.layout.panels import Panel
from svmviz.paint.mpl.charts import chart_panel
from svmviz.paint.options import USUAL_OPTIONS, Options
from svmviz.paint.paper import TYPE
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.maths import bad_mathematics, typesets
from svmviz.picture.charts.catalogue import CHARTS, chart_of
from svmviz.progress import report_progress, working_on
from svmviz.scene import Scene, values

MAX_CHARACTERS = 4000  # on one slide; so many already need type too small to project
_CHART_TYPE = 0.78  # the size of a chart's type, beside that of the plane's
_MOST_READINGS = 10


def lecture_pdf(slides: Sequence[Slide], options: Options = USUAL_OPTIONS, model_of: Trainer = train) -> bytes:
    """Return the slides as one PDF. A scene that cannot be trained shows its points and the reason, as on the stage."""
    if not slides:
        raise SvmVizError(_("There are no slides to write. Add a scene."))
    for number, slide in enumerate(slides, 1):
        _require_little_text(slide, number)
    options = for_slides(options)
    model_of = cache(model_of)
    contents = []
    for number, slide in enumerate(slides):
        with working_on(number, len(slides)):
            report_progress()
            contents.append(_content(slide, options, model_of))
    return slides_pdf(contents, options)


def formula_notes(slides: Sequence[Slide]) -> list[str]:
    """Return a note for each formula that a browser can set but Matplotlib cannot."""
    message = _("Slide {number} shows {formula} as typed, because it is more than the slides can set.")
    return [
        message.format(number=number, formula=values.quoted(formula))
        for number, slide in enumerate(slides, 1)
        for formula in slide.formulas
        if bad_mathematics(f"${formula}$")
    ]


def _require_little_text(slide: Slide, number: int) -> None:
    count = sum(map(len, (slide.title, slide.caption, *slide.formulas)))
    if count > MAX_CHARACTERS:
        message = _("Slide {number} has {count} characters of text, and at most {most} fit. Shorten it, or split it.")
        raise SvmVizError(message.format(number=number, count=count, most=MAX_CHARACTERS))


def _content(slide: Slide, options: Options, model_of: Trainer) -> SlideContent:
    """Return what a printed slide holds. If its scene cannot be trained or drawn, its text says why."""
    scene = options.style.on_scene(slide.scene)
    content = SlideContent(slide.title or scene.title, _paragraphs(slide), math=typesets(scene))
    if slide.text_only:
        return content
    try:
        if scene.is_comparison and not slide.staged:
            return _with_comparison(content, scene, options, model_of)
        model = model_of(scene).showing(scene)
    except SvmVizError as refusal:
        content = content._replace(stages=_stages(slide, scene, None, options))
        return _with_text(content, str(refusal) if len(scene.points) else "")

    content = content._replace(stages=_stages(slide, scene, model, options), scores=accuracies(scene, model))
    try:
        return _with_side_view(content, slide.beside, scene, model, options)
    except SvmVizError as refusal:
        return _with_text(content, str(refusal))


def _paragraphs(slide: Slide) -> list[Paragraph]:
    """Return the slide's text and its formulas. The formulas come before a question, which ends the text."""
    lines = [line for line in slide.caption.split("\n") if line.strip()]
    end = len(lines)
    first_choice = next((number for number, line in enumerate(lines) if line.startswith("A. ")), 0)
    if first_choice:
        end = first_choice - 1
    elif lines and lines[-1].endswith(("?", "？")):
        end -= 1
    formulas = [Paragraph(formula, "formula") for formula in slide.formulas]
    return [*map(Paragraph, lines[:end]), *formulas, *map(Paragraph, lines[end:])]


def _with_text(content: SlideContent, text: str) -> SlideContent:
    return content._replace(paragraphs=[*content.paragraphs, *map(Paragraph, text.splitlines())])


def _stages(slide: Slide, scene: Scene, model: Model | None, options: Options) -> list[list[Panel]]:
    if slide.staged:
        return [[stage] for stage in stage_panels(scene, model, options)]
    return [[plane_panel(scene, model, options)]]


def _with_comparison(content: SlideContent, scene: Scene, options: Options, model_of: Trainer) -> SlideContent:
    trained = compared(scene, model_of)
    panels = [partial(panel.draw, palette=options.palette) for panel in trained]
    columns = 2 if len(panels) == 4 else columns_for(len(panels))
    return _with_text(content._replace(stages=[panels], columns=columns), problems(trained))


def _with_side_view(
    content: SlideContent, view: str | None, scene: Scene, model: Model, options: Options
) -> SlideContent:
    """Add the view that a step has beside its plane. Without one, a strategy's diagram stands there."""
    if view in working.SHEETS:
        return content._replace(side_paragraphs=_worked_sheet(view, model))
    if view == "formulas":
        return content._replace(side_paragraphs=_formulas(scene, model))
    if view == "network":
        return content._replace(side_panels=[network_panel(scene, model, options)])
    if view in CHARTS:
        return content._replace(side_panels=[_chart(view, scene, model, options)])
    if model.rule.diagram:
        lit = diagram_panel(scene, model, options)
        unlit = diagram_panel(scene.replace(layers=scene.layers - {"probes"}), model, options)
        # A step that does not ask for the diagram may be asking where the probe's path leads.
        is_question = view is None and any(paragraph.text.startswith("A. ") for paragraph in content.paragraphs)
        return content._replace(side_panels=[unlit if is_question else lit], early_side_panels=[unlit])
    if view == "why" and len(content.stages) == 1:
        return content._replace(side_paragraphs=_why_here(scene, model))
    return content


def _worked_sheet(name: str, model: Model) -> list[Paragraph]:
    """Return the headings and formulas of one part of the calculation by hand. `name` says which part."""
    if reason := working.cannot_be_worked(model):
        raise SvmVizError(reason)
    paragraphs = []
    for section in working.paragraphs(name, model):
        paragraphs.append(Paragraph(section.heading, "heading"))
        paragraphs += [Paragraph(row, "formula") for row in section.rows]
    return paragraphs


def _formulas(scene: Scene, model: Model) -> list[Paragraph]:
    """Return the primal, the dual and the decision function, with the scene's numbers filled in."""
    formulas = formulas_of(model, chosen_machine(scene, model))
    displays = {_("Primal"): formulas.primal, _("Dual"): formulas.dual, _("Decision function"): formulas.decision}
    paragraphs = []
    for heading, display in displays.items():
        if display:
            paragraphs.append(Paragraph(heading, "heading"))
            paragraphs += [Paragraph(row, "formula") for row in rows_of(display)]
    return paragraphs


def _chart(name: str, scene: Scene, model: Model, options: Options) -> Panel:
    chart = chart_of(name, scene, model, options.palette)
    if name == "sweep":  # there is room only for the errors
        chart = replace(chart, plots=chart.plots[:2], columns=2)
    points = _CHART_TYPE * TYPE * options.paper.scale
    return chart_panel(chart, replace(options, style=options.style.model_copy(update={"font_size": points})))


def _why_here(scene: Scene, model: Model) -> list[Paragraph]:
    """Return what the machines say at the first probe, and the verdict. Without a probe, there is nothing."""
    if not len(scene.probes) or "probes" not in scene.layers:
        return []
    explanation = model.explain(scene.probes[0])
    lines = [
        f"{reading.caption} = {signed(reading.value)}  →  {spoken(*reading.favours)}"
        for reading in explanation.readings[:_MOST_READINGS]
    ]
    if len(explanation.readings) > _MOST_READINGS:
        lines.append("…")
    heading = Paragraph(_("Probe {name}").format(name=probe_names(scene)[0]), "heading")
    return [heading, *map(Paragraph, lines), Paragraph(explanation.verdict)]
