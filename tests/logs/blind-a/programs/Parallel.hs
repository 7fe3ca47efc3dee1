-- | These programs have faults of parallelism. Each takes True to run mended.
module Parallel where

import Common
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Control.Parallel
import Control.Parallel.Strategies
import Data.List
import qualified Data.Map.Strict as M
import Foreign.C.Types

-- | Indexers hash a document while they hold the index. The mended ones hash it first.
indexer :: Bool -> IO ()
indexer fixed = do
  index <- newMVar M.empty
  _ <- together [("indexer", forM_ [w * 1000 .. w * 1000 + 99] (add index)) | w <- [1 .. 4]]
  readMVar index >>= print . M.size
  where
    add index doc
      | fixed = work 2200 doc >>= \h -> modifyMVar_ index (evaluate . M.insert doc h)
      | otherwise = modifyMVar_ index $ \m -> work 2200 doc >>= \h -> evaluate (M.insert doc h m)

-- | Two reports read the same lazy columns in the same order. The mended run first shares them out.
reports :: Bool -> IO ()
reports fixed = do
  let columns = [digest 70000 c | c <- [1 .. 12]]
      (front, back) = splitAt 6 columns
  _ <- evaluate (length columns)
  when fixed . void $ together [("prepare", mapM_ evaluate half) | half <- [front, back]]
  together [("report", mapM (\c -> evaluate c >>= work 2000 . (+ r)) columns) | r <- [1, 2]] >>= print . sum . concat

-- | The workers hand back their sums unevaluated, unless the run is mended.
scores :: Bool -> IO ()
scores fixed = do
  results <- newChan
  forM_ [1 .. 4] $ \w -> forkIO $ do
    let s = sum [digest 10000 (w * 100 + i) | i <- [1 .. 20]]
    if fixed then writeChan results $! s else writeChan results s
  replicateM 4 (readChan results) >>= print . sum

-- | Rows are sharded by customer, and one customer has most of them. The mended run shards by row.
shards :: Bool -> IO ()
shards fixed = together [("shard-" ++ show s, run s) | s <- [0 .. 3]] >>= print . sum
  where
    customer row = if mix row `mod` 100 < 85 then 2 else row
    key = if fixed then id else customer
    run s = evaluate (sum [digest 900 row | row <- [1 .. 1000], key row `mod` 4 == s])

-- | A pool takes thumbnails from a queue.
thumbnails :: Bool -> IO ()
thumbnails _ = do
  todo <- newTVarIO [1 .. 160]
  let loop acc = atomically (stateTVar todo (splitAt 1)) >>= \job -> case job of
        [j] -> work 5000 j >>= \r -> loop $! acc + r
        _ -> return acc
  together (replicate 4 ("", loop 0)) >>= print . sum

-- | Every call is sparked, unless the run is mended with a threshold.
fibs :: Bool -> IO ()
fibs fixed = print (go 39)
  where
    cutoff = if fixed then 25 else 4
    go, plain :: Int -> Integer
    go n | n < cutoff = plain n
         | otherwise = let a = go (n - 1); b = go (n - 2) in a `par` (b `pseq` a + b)
    plain n = if n < 2 then toInteger n else plain (n - 1) + plain (n - 2)

-- | The miner's loop never allocates. The mended miner works in short stretches.
miner :: Bool -> IO ()
miner fixed = do
  a <- spawnWith (forkOn 0) "miner" $ forM_ [1 .. 6] $ \b ->
    if fixed then void (work 80000 b) else evaluate (spin 28000000 b) >> yield
  b <- spawnWith (forkOn 1) "formatter" $ forM_ [1 .. 1500] $ \i ->
    evaluate (length (show [i .. i + 400])) >> work 280 i
  a >> b

spin :: Int -> Int -> Int
spin 0 x = x
spin k x = spin (k - 1) $! mix x
{-# NOINLINE spin #-}

-- | There is one thread for each capability, and they share a fixed amount of work.
render :: Bool -> IO ()
render _ = do
  n <- getNumCapabilities
  let line i = (+) <$> evaluate (length (show [i .. i + 700])) <*> work 150 i
  together [("render", foldM (\s i -> (s +) <$!> line i) 0 [w, w + n .. 3600]) | w <- [1 .. n]] >>= print . sum

foreign import ccall safe "derive_key" deriveKey :: CLong -> IO CLong

-- | A C function derives the same few keys for every message. The mended run derives each once.
signer :: Bool -> IO ()
signer fixed = join . spawn "signer" $ do
  cache <- if fixed then mapM deriveKey [0 .. 2] else return []
  rs <- forM [1 .. 140] $ \m -> do
    key <- if fixed then return (cache !! (m `mod` 3)) else deriveKey (fromIntegral (m `mod` 3))
    work 2200 (fromIntegral key + m)
  print (foldl' (+) 0 rs)

-- | This healthy program sparks chunks of a good size.
chunks :: Bool -> IO ()
chunks _ = print (sum (map (digest 500) [1 .. 2000] `using` parListChunk 20 rseq))
