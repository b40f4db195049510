from hypothesis import given
from hypothesis import strategies as st

from assistant.text.sentences import LONGEST, sentences
from assistant.text.windows import WINDOW, matches, window

texts = st.lists(st.sampled_from(["原告", "借款" * 50, "。", "；", "，", "\n", "”", "5.5"]), max_size=40).map("".join)


@given(texts)
def test_sentences_cover_the_text(text):
    cut = sentences(text, 7)
    assert "".join(sentence.text for sentence in cut) == text
    assert all(s.text == text[s.start - 7 : s.end - 7] and len(s.text) <= LONGEST + 5 for s in cut)


@given(texts, texts)
def test_the_window_is_bounded_and_holds_the_sentence_asked_about(before, after):
    cut = sentences(f"{before}。保证期间为两年。{after}")
    chosen = window(cut, matches("保证期间多长", cut))
    assert sum(len(sentence.text) for sentence in chosen) <= WINDOW
    assert any("保证期间" in sentence.text for sentence in chosen)
