"""The check `names` passes on real definitions only, and never accuses where it cannot be sure."""

import pytest

from noughts.grading.names import check_names
from support import write

# Each defines `Board` with `show`, and `won` through a parent. `draw` is only mentioned in it, and
# `move` belongs to another class.
PROGRAMS = {
    "game.py": '''
        class Base:
            async def won(self): ...
        class Board(Base):
            """class Ghost: def draw(self)"""
            # def draw(self):
            @staticmethod
            def show():
                def draw(): ...
                draw()
        class Player:
            def move(self): ...
        ''',
    "Game.java": """
        interface Base { default boolean won() { return true; } }
        public class Board<T extends Comparable<T>> extends javax.swing.JFrame implements Base {
            /* class Ghost { void draw() {} } */
            String text = "void draw() {}"; char brace = '{';
            int[] cells = {1, 2}; int first = draw();
            @SuppressWarnings({"a"}) public static <U> List<U>[] show(int a) throws Error {
                if (draw()) { draw(); }
            }
            static class Player { void move() {} }
        }
        """,
    "game.cpp": """
        #include <vector>
        namespace game {
        struct Base { bool won() const { return true; } };
        template <class T> class Other {};
        class Board final : public game::Base {
        public:
            std::vector<int> show(int a = 0) const;
            void draw();  // class Ghost {};
        };
        class Player { void move() {} };
        }
        #if 0
        void Board::draw() {}
        #endif
        std::vector<int> game::Board::show(int a) const { puts(R"(
            } void Board::draw() { )"); draw(); }
        """,
    "Game.cs": """
        namespace Game {
        class Base { public bool won() => true; }
        #region draw() {
        partial class Board : Base { string text = @"a ""b""
            class Ghost { void draw() {} }"; bool first = draw(); }
        #endregion
        partial class Board { [Pure] public (int, int) show<T>() where T : new() { draw(); } }
        class Player { void move() {} }
        }
        """,
    "game.js": """
        function Base() {}
        Base.prototype.won = function () { return /[{']/.test('draw() {') }
        const Board = class extends Base {
          cells = draw()
          show = ({ wide }) => { if (draw()) { draw(`
            class Ghost { draw() {} }`) } }
        }
        export class Player { static async move() {} }
        """,
    "game.rb": """
        module Base
          def won() = true
        end
        class Board
          include Base
          # def draw
          def self.show
            return if draw
            text = if draw then "end" else :end end
            while draw do puts self.class end
            puts <<~TEXT
              class Ghost
              def draw
            TEXT
          end
        end
        class Player
          attr_reader :move
        end
        """,
}


@pytest.fixture
def check(tmp_path):
    """A function that checks some files, given by name, for the classes given as keywords."""
    return lambda files, **wanted: check_names(
        [write(tmp_path / name, text) for name, text in files.items()], wanted
    )


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_real_definitions_count_and_near_misses_are_named(check, name):
    files = {name: PROGRAMS[name]}
    assert check(files, Board=["show", "won"], Player=["move"]).passed is True
    result = check(files, Board=["draw", "move", "Show", "shows"], Ghost=[], Playr=["move"])
    assert result.passed is False
    assert result.evidence.splitlines()[1:] == [
        "`Board` does not define the method `draw`.",
        "`Board` does not define the method `move`. There is one in `Player`.",
        "`Board` does not define the method `Show`. The nearest is `show`.",
        "`Board` does not define the method `shows`. The nearest is `show`.",
        "There is no class `Ghost`.",
        "There is no class `Playr`. The nearest is `Player`.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.py", "class Board(Starter): pass", "inherits from `Starter`"),
        ("a.java", "class Board extends Starter {}", "inherits from `Starter`"),
        ("a.cpp", "class Board : public Starter {};", "inherits from `Starter`"),
        ("a.cs", "class Board : Starter {}", "inherits from `Starter`"),
        ("a.js", "class Board extends Starter {}", "inherits from `Starter`"),
        ("a.rb", "class Board < Starter\nend", "inherits from `Starter`"),
        ("a.py", "class Board:\n  def won(self) pass", "cannot parse"),
        ("a.java", "class Board { void won() { }", "cannot parse"),
        ("a.rb", "class Board\n def won\nend", "cannot parse"),
        ("a.java", "class Board { int a = 1 void won() {} }", "another way"),
        ("a.py", "from starter import Board", "another way"),
        ("a.py", "class Board: pass\nBoard.won = lambda self: 1", "another way"),
        ("a.js", "const Board = (() => { const won = () => 1; return { won } })()", "another way"),
        ("a.cs", "class Board { bool won { get; set; } }", "another way"),
        ("a.rb", "class Board\n define_method(:won) { 1 }\nend", "does not show"),
        ("a.c", "int won(void) { return 1; }", "C has no classes"),
        ("a.kt", "class Board { fun won() = true }", "no source in a language"),
    ],
)
def test_doubt_is_undecided(check, name, text, reason):
    result = check({name: text}, Board=["won"])
    assert result.passed is None
    assert reason in result.evidence


def test_a_broken_file_matters_only_if_it_has_the_name(check):
    files = {"a.py": "class Board:\n  def won(self): pass", "old.py": "def draw(:"}
    results = [check(files, Board=[name]).passed for name in ("won", "draw", "show")]
    assert results == [True, None, False]


def test_a_sure_fault_outweighs_a_doubt(check):
    assert check({"a.py": "class Board(Starter): pass"}, Board=["won"], Game=[]).passed is False


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "class Player(ABC):\n @abstractmethod\n def move(s): ...\nclass Bot(Player): ..."),
        ("a.java", "interface Player { int move(); } abstract class Bot implements Player {}"),
        ("a.cpp", "class Player { virtual int move() = 0; }; class Bot : Player {};"),
    ],
)
def test_an_abstract_method_counts_only_for_its_own_class(check, name, text):
    assert check({name: text}, Player=["move"]).passed is True
    assert check({name: text}, Bot=["move"]).passed is False


def test_in_c_a_struct_or_a_file_stands_for_a_class(check):
    files = {
        "board.h": "typedef struct { char cells[9]; } Board;\nint draw(Board *b);",
        "game.c": "struct Move won(Board *b) { return draw(b); }",
    }
    assert check(files, Board=["won"], game=["won"]).passed is True
    assert check(files, Board=["draw"]).passed is False


def test_a_name_in_lower_case_may_be_a_file_but_a_file_is_no_class(check):
    text = "def winner(board): pass"
    assert check({"tictactoe.py": text}, tictactoe=["winner"]).passed is True
    result = check({"Board.py": text}, Board=["winner"])
    assert result.passed is False
    assert "outside any class" in result.evidence


def test_odd_source_is_read_to_the_end(check):
    files = {"a.java": "class A extends B {} class B extends A {}", "b.cs": "class C {" * 1100}
    assert check(files, A=["won"]).passed is False
    assert check({"a.py": "class A:\0"}, A=[]).passed is None
