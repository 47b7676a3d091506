# A stub of the colorize gem, with one colour for all. As with the gem, "X".red is not "X".
class String
  colours = %w[black red green yellow blue magenta cyan white default]
  colours += colours.map { |colour| "light_#{colour}" }
  styles = %w[colorize bold italic underline blink swap]
  (colours + colours.map { |colour| "on_#{colour}" } + styles).each do |name|
    define_method(name) { |*| "\e[0;39m#{uncolorize}\e[0m" }
  end

  def uncolorize
    gsub(/\e\[[\d;]*m/, "")
  end
end
