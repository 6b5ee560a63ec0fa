# Read by every ruby at its start. A note is a look at a path under /dev/null.

module Rt__
  ROOTS = ENV.fetch('RUNTIME_ROOTS', '').split(':')
  MOST_NOTES = 20 # for one line

  class << self
    def note(text) = File.exist?("/dev/null/#{text}")
    def own?(path) = !path.start_with?('<', '(') && File.expand_path(path).start_with?(*ROOTS)
    def quoted(text) = %("#{text.scrub.gsub(/["\\\x00-\x1f]/) { format('\u%04x', _1.ord) }}")

    def trace
      own = Hash.new { |known, path| known[path] = own?(path) && File.expand_path(path) }
      hits = Hash.new(0)
      TracePoint.trace(:line) do |point|
        next unless own[point.path] && (hits[[point.path, point.lineno]] += 1) <= MOST_NOTES

        places = caller_locations(1, 40).select { own[_1.path] }.first(12)
        note("S[#{places.map { "[#{quoted(own[_1.path])},#{_1.lineno}]" }.uniq.join(',')}]")
      end
    end
  end
end

ENV['RUNTIME_ROUNDS'] ? require_relative('forcing') : Rt__.trace
