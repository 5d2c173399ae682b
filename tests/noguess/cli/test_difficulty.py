def test_generate_prints_the_rating_and_the_lesson(noguess):
    printed = noguess("generate --pattern 1-2-2-1 --seed 1 --rate").stdout
    assert "Rating:     123, medium\nStalls:     1 pair\n" in printed
    assert "5 ? ? 2 2 1 1 2 2 1\n6 ? ? ? ? S S * * S\n" in printed
    assert "Lesson:     This is a 1-2-2-1, from (5,5) to (8,5)." in printed
    assert "Rating" not in noguess("generate --seed 1").stdout


def test_verify_prints_the_rating(noguess):
    assert "Rating:     123, medium" in noguess("verify --code v1CQkEBAABBAQqAABMEAAAzqwFXA --rate").stdout
