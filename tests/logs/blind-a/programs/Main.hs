-- | The first argument names the program, and a second one, "v2", mends it.
module Main (main) where

import Healthy
import Memory
import Parallel
import Servers
import System.Environment

main :: IO ()
main = do
  name : rest <- getArgs
  maybe (fail "There is no such program.") ($ rest == ["v2"]) (lookup name programs)

programs :: [(String, Bool -> IO ())]
programs =
  [ ("poller", poller), ("importer", importer), ("medians", medians), ("trades", trades)
  , ("tiles", tiles), ("accounts", accounts), ("sessions", sessions), ("watchers", watchers)
  , ("packets", packets), ("indexer", indexer), ("reports", reports), ("scores", scores)
  , ("shards", shards), ("thumbnails", thumbnails), ("fibs", fibs), ("miner", miner)
  , ("render", render), ("signer", signer), ("chunks", chunks), ("store", store)
  , ("quotes", quotes), ("lookups", lookups), ("search", search)
  , ("pipeline", const pipeline), ("barrier", const barrier), ("tree", const tree)
  , ("cache", const cache), ("quiet", const quiet), ("level", const level)
  , ("twosizes", const twoSizes), ("primes", const primes) ]
