# Ruby loads this before a student's program. It skips pauses, and shows output at once.
$stdout.sync = true
autoload :Set, "set" # as Ruby has done since 3.2
autoload :Gem, "rubygems"

module Kernel
  # RubyGems takes longer to load than a game does to play, so it waits until a gem is needed.
  alias require_without_gems require
  def require(name)
    require_without_gems(name)
  rescue LoadError
    raise unless require_without_gems("rubygems")

    Gem.try_activate(name) ? require_without_gems(name) : raise
  end
  private :require, :require_without_gems

  def sleep(_seconds = nil)
    0
  end
  module_function :sleep
end
