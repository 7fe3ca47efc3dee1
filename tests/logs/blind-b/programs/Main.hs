-- | The first argument names the program, and a second one, "v2", mends it.
module Main (main) where

import Cores
import Heap
import Kit
import Services
import Sound
import System.Environment

main :: IO ()
main = do
  name : rest <- getArgs
  maybe (fail "There is no such program.") ($ if rest == ["v2"] then Mended else Original) (lookup name programs)

programs :: [(String, Mode -> IO ())]
programs =
  [ ("speller", speller), ("cursors", cursors), ("frames", frames), ("logstats", logStats)
  , ("router", router), ("widgets", widgets), ("metrics", metrics), ("feeds", feeds)
  , ("digests", digests), ("solvers", solvers), ("tally", tally), ("weather", weather)
  , ("sweep", sweep), ("queens", queens), ("pixels", pixels), ("collatz", collatz)
  , ("wordcount", wordCount), ("invoices", invoices), ("gateway", gateway), ("previews", previews)
  , ("checkout", checkout), ("uploads", uploads), ("transcode", transcode), ("islands", islands)
  , ("builder", builder), ("memo", memo), ("standby", standby), ("players", players)
  , ("readwrite", readWrite), ("integrate", integrate), ("distance", distance) ]
