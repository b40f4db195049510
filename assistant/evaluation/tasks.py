"""The benchmarks behind `mingfa eval`, by name."""

from assistant.evaluation import (
    charges,
    distillation,
    elements,
    expansion,
    graph,
    hosting,
    intent,
    jkem,
    judgments,
    product,
    reading,
    scale,
    search,
    sentences,
    speed,
    table,
    tagger,
    tensor,
)

TASKS = {
    task.__name__: task
    for task in (
        *(search.stard, search.lexrag, search.lecard),
        *(intent.matters, intent.turns, intent.topic, intent.scope, tensor.tensor),
        *(charges.charges, distillation.distillation, sentences.sentences, charges.accusations, tagger.tagger),
        *(product.answers, product.consultations, product.masking),
        *(judgments.judgments, judgments.citations, judgments.summaries, judgments.analysis),
        *(elements.elements, reading.reading, reading.questions),
        *(graph.graph, jkem.jkem, expansion.expansion),
        *(table.table, scale.scale),
        *(speed.speed, speed.build, hosting.load, hosting.space),
    )
}
